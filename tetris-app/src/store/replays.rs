//! Replay files, and how many are kept.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tetris_core::replay::Replay;
use tetris_core::{Game, Player};

use super::envelope::{self, Format};
use super::{Store, file_name, files, has_kind};
use crate::play::Play;

/// How many replays are kept besides those on the leaderboard.
pub const KEPT: usize = 200;

const KIND: &str = "replay";

/// What a replay file holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recording {
    /// Whether it is of a match, or was played on from another replay.
    pub unranked: bool,
    pub replay: Replay,
}

impl Format for Recording {
    const NAME: &'static str = "replay";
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

    /// Keeps the recording of `game`, and prunes the oldest unranked ones.
    pub fn keep_replay(&self, recording: &Recording, game: &Game) -> Result<PathBuf> {
        let _lock = self.lock()?;
        let path = self.put_replay(recording, game)?;
        self.prune();
        Ok(path)
    }

    /// The file that holds this recording, written now unless there is one. The caller has the lock.
    pub(super) fn put_replay(&self, recording: &Recording, game: &Game) -> Result<PathBuf> {
        let ending = format!("-{:016x}.json", game.checksum());
        let same = |path: &PathBuf| {
            has_kind(path, KIND)
                && path.to_string_lossy().ends_with(&ending)
                && Recording::read(path).is_ok_and(|found| found == *recording)
        };
        if let Some(path) = self.replays().into_iter().map(|(path, _)| path).find(same) {
            return Ok(path);
        }
        let path = self.replay_folder().join(file_name(KIND, game));
        recording.write(&path).map(|()| path)
    }

    /// The caller has the lock. Only files that the game named and can read are ever removed, and
    /// none while the leaderboard cannot say which are ranked.
    pub(super) fn prune(&self) {
        files::sweep(&self.data);
        files::sweep(&self.replay_folder());
        let Ok(scores) = self.scores() else { return };
        let ranked: Vec<_> = scores.entries().map(|(_, entry)| self.replay_of(entry)).collect();
        let unranked = self
            .replays()
            .into_iter()
            .filter(|(path, _)| has_kind(path, KIND) && !ranked.contains(path));
        for (path, _) in unranked.skip(KEPT).filter(|(path, _)| Recording::read(path).is_ok()) {
            _ = fs::remove_file(path);
        }
    }
}
