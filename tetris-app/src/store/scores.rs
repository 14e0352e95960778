//! scores.json: the top ten for each preset and mode.

use std::cmp::Reverse;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use tetris_core::Mode;
use tetris_core::rules::Preset;

use super::Store;
use super::envelope::{self, Format};
use crate::text::{clock_time, local_time, printable, shortened};

pub(super) const PLACES: usize = 10;
pub const COLUMNS: [&str; 6] = ["#", "Name", "Score", "Lines", "Time", "Date"];
pub const MAX_NAME: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub preset: Preset,
    pub mode: String,
    pub name: String,
    pub score: u64,
    pub lines: u32,
    pub millis: u64,
    pub date: jiff::Timestamp,
    /// The game's last checksum, by which it is entered once.
    pub(super) checksum: String,
    /// A file's name among the replays.
    pub(super) replay: String,
}

impl Entry {
    /// Its text under each of [`COLUMNS`], with the name cut to `name_length` characters.
    pub fn row(&self, rank: usize, name_length: usize) -> Vec<String> {
        let (name, time) =
            (shortened(&printable(&self.name), name_length), Duration::from_millis(self.millis));
        vec![
            rank.to_string(),
            name,
            self.score.to_string(),
            self.lines.to_string(),
            clock_time(time),
            local_time(self.date),
        ]
    }

    /// Greater is better.
    pub(super) fn merit(&self) -> (Reverse<u64>, u64) {
        if self.mode == Mode::SPRINT.name() {
            (Reverse(self.millis), 0)
        } else {
            (Reverse(0), self.score)
        }
    }

    /// Whether both belong to one list.
    fn rivals(&self, other: &Self) -> bool {
        (self.preset, &self.mode) == (other.preset, &other.mode)
    }

    pub(super) fn is_same_game(&self, other: &Self) -> bool {
        self.rivals(other) && self.checksum == other.checksum
    }
}

/// Each list is together, best first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    entries: Vec<Entry>,
}

impl Format for Scores {
    const NAME: &'static str = "scores";

    fn validate(&self) -> Result<()> {
        for entry in &self.entries {
            let plain =
                Path::new(&entry.replay).file_name().is_some_and(|name| *name == *entry.replay);
            ensure!(plain, "an entry's replay is not a file name");
        }
        Ok(())
    }
}

impl Scores {
    /// Every entry, with its rank.
    pub fn entries(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.entries.chunk_by(Entry::rivals).flat_map(|list| (1..).zip(list))
    }

    /// One list's entries, with their ranks.
    pub fn list<'a>(
        &'a self,
        preset: Preset,
        mode: &'a str,
    ) -> impl Iterator<Item = (usize, &'a Entry)> {
        self.entries().filter(move |(_, entry)| entry.preset == preset && entry.mode == mode)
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
            .sort_by_key(|entry| (entry.preset, entry.mode.clone(), Reverse(entry.merit())));
        self.entries = self
            .entries()
            .filter(|&(rank, _)| rank <= PLACES)
            .map(|(_, entry)| entry.clone())
            .collect();
    }
}

impl Store {
    fn scores_path(&self) -> PathBuf {
        self.data.join("scores.json")
    }

    pub fn scores(&self) -> Result<Scores> {
        match self.scores_path().metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Scores::default()),
            _ => envelope::read(&self.scores_path()),
        }
    }

    pub fn replay_of(&self, entry: &Entry) -> PathBuf {
        self.replay_folder().join(&entry.replay)
    }

    /// The caller has the lock.
    pub(super) fn write_scores(&self, scores: &Scores) -> Result<()> {
        envelope::write(&self.scores_path(), scores)
    }
}
