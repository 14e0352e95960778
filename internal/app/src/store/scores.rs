//! scores.json: the top ten for each preset, mode and goal.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tetris_core::Mode;
use tetris_core::rules::Preset;
use tetris_formats::internal::envelope::Format;

use super::entry::Entry;
use super::{Store, files};

pub(super) const PLACES: usize = 10;
pub(crate) const MAX_NAME: usize = 256;
/// The name of a player who has given none.
pub(crate) const NO_NAME: &str = "Player";

/// Each list is together, best first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    entries: Vec<Entry>,
}

impl Format for Scores {
    const NAME: &'static str = "scores";
    const VERSION: u64 = 2;

    fn validate(&self) -> Result<(), &'static str> {
        let is_name = |path: &str| Path::new(path).file_name().is_some_and(|name| name == path);
        let is_plain = self.entries.iter().all(|entry| is_name(&entry.replay));
        is_plain.then_some(()).ok_or("an entry's replay is not a file name")
    }
}

impl Scores {
    /// Every entry, with its rank.
    pub fn entries(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.entries.chunk_by(Entry::rivals).flat_map(|list| (1..).zip(list))
    }

    /// One list's entries, with their ranks.
    pub fn list(&self, preset: Preset, mode: Mode) -> impl Iterator<Item = (usize, &Entry)> {
        self.entries()
            .filter(move |(_, entry)| entry.preset == preset && entry.list_mode() == Some(mode))
    }

    pub(crate) fn remove(&mut self, entry: &Entry) {
        self.entries.retain(|other| !other.is_same_game(entry));
    }

    pub(super) fn rename(&mut self, entry: &Entry, name: &str) {
        if let Some(entry) = self.entries.iter_mut().find(|other| other.is_same_game(entry)) {
            entry.name = name.into();
        }
    }

    pub(super) fn insert(&mut self, entry: Entry) {
        self.entries.push(entry);
        // The sort is stable, so of equals the earlier stays ahead.
        self.entries
            .sort_by(|a, b| a.list_key().cmp(&b.list_key()).then(b.merit().cmp(&a.merit())));
        self.entries = self
            .entries()
            .filter(|&(rank, _)| rank <= PLACES)
            .map(|(_, entry)| entry.clone())
            .collect();
    }
}

impl Store {
    pub(super) fn scores_path(&self) -> PathBuf {
        self.folders.data.join("scores.json")
    }

    /// The file as it is. [`Store::scores`] also mends a damaged one.
    pub(super) fn read_scores(&self) -> Result<Scores> {
        files::read_or_default(self.storage(), &self.scores_path())
    }

    pub fn replay_of(&self, entry: &Entry) -> PathBuf {
        self.replay_folder().join(&entry.replay)
    }

    /// The caller has the lock.
    pub(super) fn write_scores(&self, scores: &Scores) -> Result<()> {
        // Listing the folder clears away the files of writers that were killed.
        _ = self.list(&self.folders.data);
        files::write(self.storage(), &self.scores_path(), scores)
    }
}
