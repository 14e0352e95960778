//! The rounds of a match that goes to a number of wins.

use serde::{Deserialize, Serialize};
use tetris_core::Player;

/// The most wins that a match can go to.
pub const MAX_WINS: u32 = 99;

/// How a match stands after the rounds that are finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Series {
    /// How many wins take the match.
    pub goal: u32,
    /// Each player's wins.
    pub wins: [u32; 2],
    /// Drawn rounds count too.
    pub rounds: u32,
}

impl Default for Series {
    fn default() -> Self {
        Self::first_to(1)
    }
}

impl Series {
    /// A match that has not begun.
    pub fn first_to(goal: u32) -> Self {
        Self { goal, wins: [0; 2], rounds: 0 }
    }

    /// How it stands after another round, which is drawn if it has no winner.
    pub fn after(mut self, winner: Option<Player>) -> Self {
        if let Some(winner) = winner {
            let wins = &mut self.wins[winner.index()];
            *wins = wins.saturating_add(1);
        }
        Self { rounds: self.rounds.saturating_add(1), ..self }
    }

    /// Whether the match is over. One of a single round is decided by a draw too.
    pub fn is_decided(self) -> bool {
        self.wins.contains(&self.goal) || (self.goal == 1 && self.rounds > 0)
    }

    /// Whether a round could be under way at this point.
    pub(super) fn is_possible(self) -> bool {
        (1..=MAX_WINS).contains(&self.goal) && self.wins.iter().all(|&wins| wins < self.goal)
    }
}
