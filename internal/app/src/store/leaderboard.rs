//! Changes to the leaderboard. Each takes the lock and reads the file afresh, so that no other
//! program's change is lost.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tetris_core::Mode;
use tetris_core::rules::Preset;

use super::Store;
use super::entry::Entry;
use super::ranking::{Candidate, Standing};
use super::scores::{MAX_NAME, Scores};
use crate::modes;
use crate::platform::Lock;

impl Store {
    fn lock_scores(&self) -> Result<(Lock, Scores)> {
        // Mending a damaged file takes the lock itself.
        self.scores()?;
        Ok((self.lock()?, self.read_scores()?))
    }

    /// Enters a game if it makes the list, with a copy of its replay.
    pub fn add_score(&self, candidate: &Candidate, name: &str) -> Result<Standing> {
        check_name(name)?;
        let (_lock, mut scores) = self.lock_scores()?;
        let standing = self.standing(&scores, candidate);
        if let Standing::Enters(_) = standing {
            // The replay comes first, so that no entry is ever without one.
            let path = self.keep_replay(&candidate.recording, &candidate.game, true)?;
            let replay = path.file_name().unwrap_or_default().to_string_lossy().into();
            let mut entry = candidate.entry.clone();
            (entry.name, entry.replay) = (name.into(), replay);
            scores.insert(entry);
            self.write_scores(&scores)?;
        }
        Ok(standing)
    }

    /// Gives a game's entry this name, and makes the entry first if there is none.
    pub(crate) fn name_score(&self, candidate: &Candidate, name: &str) -> Result<()> {
        if let Standing::Entered(_) = self.add_score(candidate, name)? {
            let (_lock, mut scores) = self.lock_scores()?;
            scores.rename(&candidate.entry, name);
            self.write_scores(&scores)?;
        }
        Ok(())
    }

    /// Removes the entry at a rank, and returns it. Its replay stays, as an ordinary one.
    pub fn remove_rank(&self, preset: Preset, mode: Mode, rank: usize) -> Result<Entry> {
        let (_lock, mut scores) = self.lock_scores()?;
        let list: Vec<_> = scores.list(preset, mode).map(|(_, entry)| entry.clone()).collect();
        let entry = rank.checked_sub(1).and_then(|index| list.get(index)).with_context(|| {
            let length = match list.len() {
                0 => "is empty".into(),
                last => format!("ends at rank {last}"),
            };
            format!(
                "there is no rank {rank}: the list for {preset} {} {length}",
                modes::title(mode)
            )
        })?;
        scores.remove(entry);
        self.write_scores(&scores).map(|()| entry.clone())
    }

    /// Removes an entry, whatever its rank has become.
    pub(crate) fn remove_score(&self, entry: &Entry) -> Result<()> {
        let (_lock, mut scores) = self.lock_scores()?;
        scores.remove(entry);
        self.write_scores(&scores)
    }

    /// The entry whose replay this is, with its rank.
    pub(crate) fn score_of_replay(&self, path: &Path) -> Result<Option<(usize, Entry)>> {
        let scores = self.scores()?;
        let found = scores.entries().find(|(_, entry)| self.replay_of(entry) == path);
        Ok(found.map(|(rank, entry)| (rank, entry.clone())))
    }

    /// Deletes a replay at the player's request. A score needs its replay, so it is removed too.
    pub(crate) fn delete_replay(&self, path: &Path) -> Result<()> {
        if let Some((_, entry)) = self.score_of_replay(path)? {
            self.remove_score(&entry)?;
        }
        self.delete(path)
    }
}

fn check_name(name: &str) -> Result<()> {
    ensure!(!name.trim().is_empty(), "the name is empty");
    ensure!(
        name.chars().count() <= MAX_NAME,
        "the name is longer than the limit of {MAX_NAME} characters"
    );
    Ok(())
}
