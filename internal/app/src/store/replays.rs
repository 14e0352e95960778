//! Replay files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tetris_core::Game;
use tetris_core::replay::Replay;
use tetris_formats::replay::{ReplayFile, Rival};

use super::envelope;
use super::files::{self, Listed};
use super::{Store, names};
use crate::play::Play;

/// How the name of a finished game's replay starts. Older versions named every replay so.
const FINISHED: &str = "replay";
const UNFINISHED: &str = "unfinished";

/// A [`ReplayFile`] that can be read from and written to a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    pub unranked: bool,
    pub replay: Replay,
    pub rival: Option<Rival>,
}

impl From<ReplayFile> for Recording {
    fn from(ReplayFile { unranked, replay, rival, .. }: ReplayFile) -> Self {
        Self { unranked, replay, rival }
    }
}

impl Recording {
    /// The game or the round so far. The play must be recording.
    pub fn of(play: &mut Play) -> Self {
        ReplayFile::of(play.save()).expect("the play is recording").into()
    }

    pub fn file(&self) -> ReplayFile {
        let mut file = ReplayFile::new(self.replay.clone());
        (file.unranked, file.rival) = (self.unranked, self.rival.clone());
        file
    }

    /// Each player's replay.
    pub(crate) fn replays(&self) -> impl Iterator<Item = &Replay> {
        [&self.replay].into_iter().chain(self.rival.as_ref().map(|rival| &rival.replay))
    }

    pub(crate) fn verify(&self) -> Result<Game> {
        Ok(self.file().verify()?)
    }

    pub fn read(path: &Path) -> Result<Self> {
        envelope::read::<ReplayFile>(path).map(Self::from)
    }

    /// The recording and its game as it ends, if it plays as it was recorded.
    pub fn read_verified(path: &Path) -> Result<(Self, Game)> {
        let recording = Self::read(path)?;
        let game = recording.verify().with_context(|| path.display().to_string())?;
        Ok((recording, game))
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        envelope::write(path, &self.file())
    }
}

impl Store {
    pub(crate) fn replay_folder(&self) -> PathBuf {
        self.data.join("replays")
    }

    /// Every file among the replays, newest first.
    pub(crate) fn replays(&self) -> Result<Vec<Listed>> {
        files::list(&self.replay_folder())
    }

    /// The file that holds this recording of `game`, written now unless there is one. Its name
    /// follows from the game, so the folder is never searched. It never waits for another program.
    pub fn keep_replay(
        &self,
        recording: &Recording,
        game: &Game,
        finished: bool,
    ) -> Result<PathBuf> {
        let kind = if finished { FINISHED } else { UNFINISHED };
        let (folder, stem) = (self.replay_folder(), format!("{kind}-{}", names::of_game(game)));
        // Other inputs can lead to the same game.
        let path = (1..).map(|number| names::numbered(&folder, &stem, number)).find(|path| {
            !path.exists() || Recording::read(path).is_ok_and(|found| found == *recording)
        });
        let path = path.context("no name is free")?;
        if !path.exists() {
            recording.write(&path)?;
        }
        Ok(path)
    }
}

pub(crate) fn is_named_unfinished(path: &Path) -> bool {
    names::after_kind(path, UNFINISHED).is_some()
}

/// Whether the recording at `path`, which ends in `game`, was played to its end.
pub(crate) fn is_finished(path: &Path, recording: &Recording, game: &Game) -> bool {
    let is_over = |game: &Game| game.check_game_over().is_some();
    // The winner of a match has a game that is not over, and version 1 has no other side to ask.
    is_over(game)
        || match &recording.rival {
            Some(rival) => rival.replay.verify().is_ok_and(|game| is_over(&game)),
            None => recording.unranked && names::after_kind(path, FINISHED).is_some(),
        }
}
