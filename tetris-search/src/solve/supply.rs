//! How many of each piece a tiling may still use.

use tetris_core::Piece;

/// A byte for each piece. The searches copy it at every step, and a word is faster for that than an array.
#[derive(Clone, Copy)]
pub(super) struct Supply(u64);

impl Supply {
    pub(super) fn new(count: impl Fn(Piece) -> u8) -> Self {
        Self(Piece::ALL.into_iter().map(|piece| u64::from(count(piece)) * one(piece)).sum())
    }

    pub(super) fn has(self, piece: Piece) -> bool {
        self.0 & (0xff * one(piece)) != 0
    }

    /// With one fewer of a piece that it has.
    pub(super) fn without(self, piece: Piece) -> Self {
        Self(self.0 - one(piece))
    }
}

fn one(piece: Piece) -> u64 {
    1 << (8 * piece.index())
}
