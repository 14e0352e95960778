//! The leaderboard: the top ten for each preset and mode.

use std::cmp::Reverse;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use tetris_core::rules::Preset;
use tetris_core::{Game, GameOver, Input, Mode, Setup};

use super::envelope::{self, Format};
use super::replays::Recording;
use super::{Store, local_time};
use crate::options::MODES;
use crate::text::{clock_time, printable, shortened};

const PLACES: usize = 10;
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
    checksum: String,
    /// A file's name among the replays.
    replay: String,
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
    fn merit(&self) -> (Reverse<u64>, u64) {
        if self.mode == Mode::SPRINT.name() {
            (Reverse(self.millis), 0)
        } else {
            (Reverse(0), self.score)
        }
    }

    fn rivals(&self, other: &Self) -> bool {
        (self.preset, &self.mode) == (other.preset, &other.mode)
    }

    /// The entry that a verified game would make, as yet with no name or replay, or why there is none.
    fn of(recording: &Recording, game: &Game) -> Result<Self> {
        let start = recording.replay.start();
        ensure!(game.check_game_over().is_some(), "the game is not finished");
        ensure!(!recording.unranked, "matches, and games played on from a replay, are not ranked");
        let Some(preset) = Preset::of(game.rules()) else { bail!("custom rules are not ranked") };
        let setup = Setup::new(preset.rules(), start.seed())
            .level(start.level())
            .handling(start.handling());
        let usual =
            MODES.contains(&start.mode()) && setup.mode(start.mode()).start().as_ref() == Ok(start);
        ensure!(usual, "set boards and supplied queues are not ranked");
        let garbage =
            recording.replay.inputs().any(|(_, input)| matches!(input, Input::Garbage { .. }));
        ensure!(!garbage, "games with garbage are not ranked");
        Ok(Self {
            preset,
            mode: game.mode().name().into(),
            name: String::new(),
            score: game.score(),
            lines: game.lines(),
            millis: game.elapsed().as_millis().try_into().unwrap_or(u64::MAX),
            date: jiff::Timestamp::from_second(jiff::Timestamp::now().as_second())?,
            checksum: format!("{:016x}", game.checksum()),
            replay: String::new(),
        })
    }
}

/// Where a game that may be ranked stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It takes this rank, from 1.
    Enters(usize),
    /// It has this rank already.
    Entered(usize),
    /// It does not make the list, for this reason.
    Misses(&'static str),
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

    /// Where a verified game stands. It is an error if games of its kind are never ranked.
    pub fn standing(&self, recording: &Recording, game: &Game) -> Result<Standing> {
        Entry::of(recording, game).map(|entry| self.standing_of(&entry, game))
    }

    fn standing_of(&self, entry: &Entry, game: &Game) -> Standing {
        let rivals = || self.entries.iter().filter(|other| other.rivals(entry));
        let ahead = rivals().filter(|other| other.merit() >= entry.merit()).count();
        match rivals().position(|other| other.checksum == entry.checksum) {
            Some(place) => Standing::Entered(place + 1),
            None if game.mode() == Mode::SPRINT
                && game.check_game_over() != Some(GameOver::GoalReached) =>
            {
                Standing::Misses("the sprint was not completed")
            }
            None if entry.score == 0 => Standing::Misses("no points were scored"),
            None if ahead >= PLACES => Standing::Misses("outside the top ten"),
            None => Standing::Enters(ahead + 1),
        }
    }

    fn insert(&mut self, entry: Entry) {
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

    /// Enters a verified game if it makes the list, with a copy of its replay.
    pub fn add_score(&self, recording: &Recording, game: &Game, name: &str) -> Result<Standing> {
        ensure!(!name.trim().is_empty(), "the name is empty");
        ensure!(
            name.chars().count() <= MAX_NAME,
            "the name is longer than the limit of {MAX_NAME} characters"
        );
        let entry = Entry::of(recording, game)?;
        let _lock = self.lock()?;
        let mut scores = self.scores()?;
        let standing = scores.standing_of(&entry, game);
        if let Standing::Enters(_) = standing {
            // The replay comes first, so that no entry is ever without one.
            let path = self.put_replay(recording, game)?;
            let replay = path.file_name().unwrap_or_default().to_string_lossy().into();
            scores.insert(Entry { name: name.into(), replay, ..entry });
            envelope::write(&self.scores_path(), &scores)?;
            self.prune();
        }
        Ok(standing)
    }
}
