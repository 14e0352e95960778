//! How the built-in bot chooses its moves.

use tetris_core::bot::Bot;
use tetris_core::{Game, Pace, Placement};

/// What the built-in bot plays for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// Keep the stack low
    #[default]
    Survive,
    /// Send garbage, using hold and the previews
    Attack,
}

impl Style {
    pub fn choose(self, game: &Game) -> Option<Placement> {
        match self {
            Self::Survive => Bot::survivor().choose(game.rules(), &game.position()),
            Self::Attack => Bot::attacker().choose(game.rules(), &game.position()),
        }
    }

    /// The best placement that a pace can reach. Between pieces it has none, unless an initial turn
    /// makes it worth choosing before the next preview is seen.
    pub fn choose_at(self, pace: Pace, game: &Game) -> Option<Placement> {
        if game.ticks_until_entry().is_some() && !game.rules().initial_turn() {
            return None;
        }
        match self {
            Self::Survive => Bot::survivor().choose_at(pace, game),
            Self::Attack => Bot::attacker().choose_at(pace, game),
        }
    }
}
