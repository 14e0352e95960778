//! How the built-in bot chooses its moves.

use tetris_core::bot::Bot;
use tetris_core::{Game, Placement};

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
}
