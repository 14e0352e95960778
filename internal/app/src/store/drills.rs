//! drills.json: each drill's streaks, and what it has learnt of the player.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use serde::{Deserialize, Serialize};
use tetris_formats::internal::envelope::Format;

use super::{Store, files};
use crate::drills::DrillKind;

/// How many streaks are kept.
const STREAKS: usize = 50;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct DrillRecord {
    drill: String,
    /// Oldest first. The last is the one under way, and only that can be 0.
    pub(crate) streaks: Vec<u32>,
    pub(crate) best: u32,
    pub(crate) rounds: u32,
    /// How far the player has come in perfect clears.
    pub(crate) rating: u32,
    /// The finesse targets that are to come again.
    pub(crate) missed: Vec<String>,
}

impl DrillRecord {
    pub(crate) fn streak(&self) -> u32 {
        self.streaks.last().copied().unwrap_or(0)
    }

    /// Counts a round.
    pub(crate) fn note(&mut self, is_won: bool) {
        let streak = self.streaks.pop().unwrap_or(0).saturating_add(is_won.into());
        self.streaks.push(streak);
        if !is_won && streak > 0 {
            self.streaks.push(0);
        }
        self.streaks.drain(..self.streaks.len().saturating_sub(STREAKS));
        (self.best, self.rounds) = (self.best.max(streak), self.rounds.saturating_add(1));
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
struct Drills(Vec<DrillRecord>);

impl Format for Drills {
    const NAME: &'static str = "drills";
    const VERSION: u64 = 3;
}

impl Drills {
    fn of(&mut self, kind: DrillKind) -> &mut DrillRecord {
        let index = self.0.iter().position(|record| record.drill == kind.name());
        let index = index.unwrap_or_else(|| {
            self.0.push(DrillRecord { drill: kind.name().into(), ..DrillRecord::default() });
            self.0.len() - 1
        });
        &mut self.0[index]
    }
}

impl Store {
    /// A file that cannot be read is a warning, and counts as empty.
    pub(crate) fn drill(&self, kind: DrillKind) -> DrillRecord {
        let drills = files::read_or_default(self.storage(), &self.drills_path());
        let mut drills = drills.unwrap_or_else(|error| {
            self.warn(error);
            Drills::default()
        });
        drills.of(kind).clone()
    }

    /// Adds rounds to those that are stored, since another program may have added its own. The rating
    /// and the missed targets are those of `latest`.
    pub(crate) fn add_rounds(
        &self,
        kind: DrillKind,
        outcomes: &[bool],
        latest: &DrillRecord,
    ) -> Result<()> {
        let (_lock, path) = (self.lock()?, self.drills_path());
        let mut drills =
            match files::read_or_default(self.storage(), &path) {
                Err(error) if files::is_damage(&error) => {
                    let aside = self.folders.data.join("drills-damaged.json");
                    self.storage()
                        .rename(&path, &aside)
                        .with_context(|| format!("cannot write {}", aside.display()))?;
                    self.warn(error.context(
                        "the drills start afresh, and drills-damaged.json is the old file",
                    ));
                    Drills::default()
                }
                drills => drills?,
            };
        let record = drills.of(kind);
        outcomes.iter().for_each(|&is_won| record.note(is_won));
        (record.rating, record.missed) = (latest.rating, latest.missed.clone());
        files::write(self.storage(), &path, &drills)
    }

    fn drills_path(&self) -> PathBuf {
        self.folders.data.join("drills.json")
    }
}
