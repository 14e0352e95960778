//! Replay files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tetris_core::replay::{MatchReplay, Replay};
use tetris_core::{Game, Player};

use super::envelope::{self, Format};
use super::files::{self, Listed};
use super::{Store, names};
use crate::opponent::Opponent;
use crate::play::Play;

/// How the name of a finished game's replay starts. Older versions named every replay so.
const FINISHED: &str = "replay";
const UNFINISHED: &str = "unfinished";

/// What a replay file holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recording {
    /// Whether it is of a match, was played on from another replay, or had an undo.
    pub unranked: bool,
    /// The first player's.
    pub replay: Replay,
    /// The other side of a match. It came with version 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rival: Option<Rival>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rival {
    pub opponent: Opponent,
    pub replay: Replay,
}

impl Format for Recording {
    const NAME: &'static str = "replay";
    const NEWEST: u64 = 2;

    fn version(&self) -> u64 {
        if self.rival.is_some() { 2 } else { 1 }
    }

    fn validate(&self) -> Result<()> {
        let (first, rival) = (self.replay.start(), self.rival.as_ref());
        let is_alike =
            |second: &Game| (first.rules(), first.tick()) == (second.rules(), second.tick());
        ensure!(
            rival.is_none_or(|rival| is_alike(rival.replay.start())),
            "its two sides are not of one match"
        );
        Ok(())
    }
}

impl Recording {
    /// The game or the round so far. The play must be recording.
    pub fn of(play: &mut Play) -> Self {
        let (unranked, opponent) = (play.is_unranked(), play.opponent());
        let replays = play.replays();
        let rival = opponent.map(|opponent| Rival { opponent, replay: replays[1].clone() });
        Self { unranked, replay: replays[0].clone(), rival }
    }

    /// Each player's replay.
    pub(crate) fn replays(&self) -> impl Iterator<Item = &Replay> {
        [&self.replay].into_iter().chain(self.rival.as_ref().map(|rival| &rival.replay))
    }

    /// The first player's game as it ends, if every side plays as it was recorded.
    pub(crate) fn verify(&self) -> Result<Game> {
        let Some(rival) = &self.rival else { return Ok(self.replay.verify()?) };
        let whole = MatchReplay::new([self.replay.clone(), rival.replay.clone()]);
        Ok(whole.verify()?.game(Player::One).clone())
    }

    pub fn read(path: &Path) -> Result<Self> {
        envelope::read(path)
    }

    /// The recording and its game as it ends, if it plays as it was recorded.
    pub fn read_verified(path: &Path) -> Result<(Self, Game)> {
        let recording = Self::read(path)?;
        let game = recording.verify().with_context(|| path.display().to_string())?;
        Ok((recording, game))
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        envelope::write(path, self)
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
