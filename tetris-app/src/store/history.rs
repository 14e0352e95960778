//! history.json: the latest results of each game that is ranked. They need no replay.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Store;
use super::entry::Entry;
use super::envelope::{self, Format};
use super::ranking::Candidate;

/// How many results are kept for each preset, mode and goal.
pub const KEPT: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct History {
    /// Oldest first. They have no player's name and no replay.
    pub results: Vec<Entry>,
}

impl Format for History {
    const NAME: &'static str = "history";
    const NEWEST: u64 = 1;
}

impl Store {
    pub fn history(&self) -> Result<History> {
        envelope::read_or_default(&self.history_path())
    }

    /// Adds a game's result, unless it is there already.
    pub fn add_result(&self, candidate: &Candidate) -> Result<()> {
        let _lock = self.lock()?;
        let (mut history, entry) = (self.history()?, &candidate.entry);
        let results = &mut history.results;
        if results.iter().any(|result| result.is_same_game(entry)) {
            return Ok(());
        }
        results.push(entry.clone());
        if results.iter().filter(|result| result.rivals(entry)).count() > KEPT
            && let Some(oldest) = results.iter().position(|result| result.rivals(entry))
        {
            results.remove(oldest);
        }
        envelope::write(&self.history_path(), &history)
    }

    fn history_path(&self) -> PathBuf {
        self.data.join("history.json")
    }
}
