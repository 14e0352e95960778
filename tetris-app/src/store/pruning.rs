//! Keeping a new replay, and choosing which old ones make room for it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tetris_core::Game;

use super::replays::{self, FINISHED, KEPT, Recording, UNFINISHED};
use super::{Store, files, names};

impl Store {
    /// Keeps the recording of `game`. It never waits for another program.
    pub fn keep_replay(
        &self,
        recording: &Recording,
        game: &Game,
        finished: bool,
    ) -> Result<PathBuf> {
        let path =
            self.put_replay(recording, game, if finished { FINISHED } else { UNFINISHED })?;
        // Pruning can be left for next time.
        if let Ok(_lock) = self.impatient().lock() {
            self.prune_replays(&path);
        }
        Ok(path)
    }

    /// Removes the oldest replays of unfinished games. Those of finished games go next, and only to
    /// make room for another finished game. The caller has the lock.
    ///
    /// Only files that the game named and can read are ever removed, and none while the leaderboard
    /// cannot say which are ranked.
    pub(super) fn prune_replays(&self, just_written: &Path) {
        files::sweep(&self.data);
        files::sweep(&self.replay_folder());
        let Ok(scores) = self.scores() else { return };
        let ranked: Vec<_> = scores.entries().map(|(_, entry)| self.replay_of(entry)).collect();
        let mut oldest_first: Vec<_> =
            self.replays().into_iter().rev().map(|(path, _)| path).collect();
        oldest_first.retain(|path| replays::is_ours(path) && !ranked.contains(path));
        let mut excess = oldest_first.len().saturating_sub(KEPT);
        oldest_first.retain(|path| path != just_written);

        let is_readable = |path: &Path| Recording::read(path).is_ok();
        let mut remove = |may_go: &dyn Fn(&Path) -> bool| {
            oldest_first.retain(|path| {
                let gone = excess > 0 && may_go(path) && fs::remove_file(path).is_ok();
                excess -= usize::from(gone);
                !gone
            });
        };
        remove(&|path| names::has_kind(path, UNFINISHED) && is_readable(path));
        if names::has_kind(just_written, FINISHED) {
            remove(&is_of_unfinished_game);
            // Files that cannot be read do not count towards the limit.
            let readable: Vec<_> = match excess {
                0 => return,
                _ => oldest_first.into_iter().filter(|path| is_readable(path)).collect(),
            };
            let others_kept = KEPT - usize::from(!ranked.iter().any(|path| path == just_written));
            readable.iter().rev().skip(others_kept).for_each(|path| _ = fs::remove_file(path));
        }
    }
}

/// For files from older versions, whose names do not say. The winner of a match ends with a game
/// that is not over, so a match counts as finished.
fn is_of_unfinished_game(path: &Path) -> bool {
    Recording::read_verified(path)
        .is_ok_and(|(recording, game)| !recording.unranked && game.check_game_over().is_none())
}
