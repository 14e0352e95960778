//! The piece in play, and the phase of the game.

use crate::checksum::Checksum;
use crate::placement::{ActivePiece, GameOver, LastMove};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// The player moves the piece.
    Falling,
    /// The piece ignores input until it locks.
    Frozen,
    /// The next piece has yet to enter.
    Waiting,
    Over(GameOver),
}

impl Phase {
    pub(crate) fn add_to(self, sum: &mut Checksum) {
        sum.add([match self {
            Self::Falling => 0,
            Self::Frozen => 1,
            Self::Waiting => 2,
            Self::Over(reason) => 3 + reason as u64,
        }]);
    }
}

/// The piece in play. It is [`Falling::NONE`] when there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Falling {
    pub(crate) piece: ActivePiece,
    pub(crate) last_move: LastMove,
    /// Whether it rests on the floor or the stack. It follows from the piece and the board.
    pub(crate) grounded: bool,
}

impl Falling {
    pub(crate) const NONE: Self = Self::in_air(ActivePiece::BLANK, LastMove::Other);

    #[inline]
    pub(crate) const fn in_air(piece: ActivePiece, last_move: LastMove) -> Self {
        Self { piece, last_move, grounded: false }
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let Self { piece, last_move, grounded: _ } = *self;
        sum.add_piece(Some(piece.piece()));
        sum.add([
            piece.facing().into(),
            piece.cells().x() as u64,
            piece.cells().y() as u64,
            last_move as u64,
        ]);
    }
}
