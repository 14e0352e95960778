//! One entry on the leaderboard: which list it is in, how good it is, and how it is shown.

use std::cmp::Reverse;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tetris_core::rules::Preset;
use tetris_core::{Game, Mode};

use crate::modes;
use crate::text::{clock_time, local_time, printable, shortened};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub preset: Preset,
    /// The mode's name.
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

    // The fields from here on came with version 2.
    /// The mode's goal, unless it is the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    goal: Option<u32>,
}

/// What a list is ordered by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Score,
    /// The time taken to reach the goal.
    Time,
}

impl Entry {
    /// The entry for a game, with no player's name and no replay yet.
    pub(super) fn of(preset: Preset, game: &Game, date: jiff::Timestamp) -> Self {
        let mode = game.mode();
        Self {
            preset,
            mode: mode.name().into(),
            name: String::new(),
            score: game.score(),
            lines: game.lines(),
            millis: game.elapsed().as_millis().try_into().unwrap_or(u64::MAX),
            date,
            checksum: format!("{:016x}", game.checksum()),
            replay: String::new(),
            goal: mode.lines().filter(|_| mode != modes::usual(mode)),
        }
    }

    /// The mode of its list, with the goal. It is `None` if the file names no mode that exists.
    pub fn list_mode(&self) -> Option<Mode> {
        let mode = modes::from_name(&self.mode)?;
        self.goal.map_or(Some(mode), |lines| modes::with_goal(mode, lines))
    }

    /// The lines to clear, in a mode that has such a goal.
    pub fn goal(&self) -> Option<u32> {
        self.list_mode()?.lines()
    }

    /// The name of its list, such as "guideline sprint 20".
    pub fn list_title(&self) -> String {
        let mode = self.list_mode().map_or_else(|| printable(&self.mode), modes::title);
        format!("{} {mode}", self.preset)
    }

    /// The headings of its list's columns.
    pub fn columns(&self) -> Vec<String> {
        ["#", "Name", "Score", "Lines", "Time", "Date"].map(String::from).into()
    }

    /// Its text under each of [`Entry::columns`], with the name cut to `name_length` characters.
    pub fn row(&self, rank: usize, name_length: usize) -> Vec<String> {
        vec![
            rank.to_string(),
            shortened(&printable(&self.name), name_length),
            self.score.to_string(),
            self.lines.to_string(),
            self.time(),
            local_time(self.date),
        ]
    }

    /// How long the game took, as a clock shows it.
    pub(crate) fn time(&self) -> String {
        clock_time(Duration::from_millis(self.millis))
    }

    pub(super) fn order(&self) -> Order {
        match self.list_mode() {
            Some(Mode::Sprint { .. } | Mode::Dig { .. }) => Order::Time,
            _ => Order::Score,
        }
    }

    /// Within a list, greater is better.
    pub(super) fn merit(&self) -> impl Ord + use<> {
        match self.order() {
            Order::Score => (self.score, Reverse(0)),
            Order::Time => (0, Reverse(self.millis)),
        }
    }

    /// It is equal for the entries of one list, and puts the lists in order.
    pub(super) fn list_key(&self) -> (Preset, &str, Option<u32>) {
        (self.preset, &self.mode, self.goal())
    }

    /// Whether both belong to one list.
    pub(super) fn rivals(&self, other: &Self) -> bool {
        self.list_key() == other.list_key()
    }

    pub(super) fn is_same_game(&self, other: &Self) -> bool {
        self.rivals(other) && self.checksum == other.checksum
    }

    /// Whether version 1 of the file has its list.
    pub(super) fn fits_version_1(&self) -> bool {
        matches!(self.preset, Preset::Classic | Preset::Swing | Preset::Guideline | Preset::Nes)
            && matches!(self.list_mode(), Some(Mode::Endless | Mode::SPRINT | Mode::ULTRA))
    }
}
