//! Every way to change a game between ticks, as one value.

use crate::action::Action;
use crate::piece::Piece;

/// A call on a [`Game`](crate::Game), as a value to record or send. [`Game::apply`](crate::Game::apply) makes the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// [`Game::input`](crate::Game::input).
    #[non_exhaustive]
    Act {
        /// The action.
        action: Action,
    },
    /// [`Game::press`](crate::Game::press).
    #[non_exhaustive]
    Press {
        /// The button.
        action: Action,
    },
    /// [`Game::release`](crate::Game::release).
    #[non_exhaustive]
    Release {
        /// The button.
        action: Action,
    },
    /// [`Game::step`](crate::Game::step).
    Step,
    /// [`Game::receive_garbage`](crate::Game::receive_garbage).
    #[non_exhaustive]
    Garbage {
        /// How many rows.
        rows: u8,
        /// The empty column.
        hole: u8,
    },
    /// [`Game::supply`](crate::Game::supply).
    #[non_exhaustive]
    Supply {
        /// The piece.
        piece: Piece,
    },
}

impl Input {
    /// One action, with no button held.
    pub const fn act(action: Action) -> Self {
        Self::Act { action }
    }

    /// A button goes down.
    pub const fn press(action: Action) -> Self {
        Self::Press { action }
    }

    /// A button comes up.
    pub const fn release(action: Action) -> Self {
        Self::Release { action }
    }

    /// Garbage arrives.
    pub const fn garbage(rows: u8, hole: u8) -> Self {
        Self::Garbage { rows, hole }
    }

    /// A piece joins a supplied queue.
    pub const fn supply(piece: Piece) -> Self {
        Self::Supply { piece }
    }
}
