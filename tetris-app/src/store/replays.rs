//! Replay files.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tetris_core::Game;
use tetris_core::replay::Replay;

use super::envelope::{self, Format};
use super::{Store, dates, files, names};
use crate::opponent::Opponent;
use crate::play::Play;

/// How many replays are kept besides those on the leaderboard.
pub const KEPT: usize = 200;

/// How the name of a finished game's replay starts. Older versions named every replay so.
pub(super) const FINISHED: &str = "replay";
pub(super) const UNFINISHED: &str = "unfinished";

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
        if let Some(rival) = &self.rival {
            rival.replay.verify().context("the opponent's side")?;
        }
        Ok(self.replay.verify()?)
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
    pub(crate) fn replays(&self) -> Vec<(PathBuf, SystemTime)> {
        files::list(&self.replay_folder())
    }

    /// The file that holds this recording of `game`, written now unless there is one.
    pub(super) fn put_replay(
        &self,
        recording: &Recording,
        game: &Game,
        kind: &str,
    ) -> Result<PathBuf> {
        let (folder, ending) = (self.replay_folder(), names::ending(game));
        let same = |path: &PathBuf| {
            names::after_kind(path, kind).is_some_and(|rest| rest.ends_with(&ending))
                && Recording::read(path).is_ok_and(|found| found == *recording)
        };
        if let Some(path) = self.replays().into_iter().map(|(path, _)| path).find(same) {
            return Ok(path);
        }
        dates::bring_back_from_future(&folder, is_ours);
        let path = names::new_path(&folder, kind, game);
        recording.write(&path).map(|()| path)
    }
}

/// Whether the game gave this file its name.
pub(super) fn is_ours(path: &Path) -> bool {
    names::has_kind(path, FINISHED) || names::has_kind(path, UNFINISHED)
}
