//! The kinds of opponent, and how strongly a bot plays.

use serde::{Deserialize, Serialize};
use tetris_core::Game;
use tetris_core::rules::Preset;

use super::style::Style;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    Bot(Strength),
    Human,
}

impl Opponent {
    /// The rules to play when none are named.
    pub(crate) fn default_preset(opponent: Option<Self>) -> Preset {
        if opponent.is_some() { Preset::Guideline } else { Preset::Classic }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Strength {
    /// Plays to survive, at 0.75 pieces a second
    Easy,
    /// Attacks, at 1.5 pieces a second
    #[default]
    Normal,
    /// Attacks, at 3 pieces a second
    Hard,
}

impl Strength {
    pub(crate) fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }

    pub(crate) fn style(self) -> Style {
        if self == Self::Easy { Style::Survive } else { Style::Attack }
    }

    /// The ticks until the bot next moves. It moves on each multiple of its period, so its timing
    /// needs no saving and is the same at any frame rate.
    pub(crate) fn ticks_to_beat(self, game: &Game) -> u64 {
        let pieces_in_four_seconds = [3, 6, 12][self as usize];
        let period = game
            .rules()
            .tick_rate()
            .ticks(std::time::Duration::from_secs(4) / pieces_in_four_seconds);
        period - game.tick() % period
    }
}
