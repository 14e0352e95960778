//! Replay files.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tetris_core::replay::Replay;
use tetris_core::{Game, Player};

use super::envelope::{self, Format};
use super::{Store, dates, files, names};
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
    pub replay: Replay,
}

impl Format for Recording {
    const NAME: &'static str = "replay";
    const NEWEST: u64 = 2;
}

impl Recording {
    /// One player's game so far. The play must be recording.
    pub fn of(play: &mut Play, player: Player) -> Self {
        Self { unranked: play.is_unranked(), replay: play.replays()[player.index()].clone() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        envelope::read(path)
    }

    /// The recording and its game as it ends, if it plays as it was recorded.
    pub fn read_verified(path: &Path) -> Result<(Self, Game)> {
        let recording = Self::read(path)?;
        let game = recording
            .replay
            .verify()
            .map_err(|error| anyhow::anyhow!("{}: {error}", path.display()))?;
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
