//! What fills a cell.

use core::fmt::{self, Write};

use crate::piece::Piece;

/// What fills a cell: part of a piece, or garbage. A frontend picks a colour for each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile(Option<Piece>);

impl Tile {
    /// A cell of garbage.
    pub const GARBAGE: Self = Self(None);

    /// The piece that left this cell, or `None` for garbage.
    pub fn piece(self) -> Option<Piece> {
        self.0
    }

    /// The piece's letter, or `G` for garbage.
    pub fn letter(self) -> char {
        self.0.map_or('G', Piece::letter)
    }

    /// A number from 1 to 15. Checksums use it, so it never changes.
    #[inline]
    pub(crate) fn code(self) -> u64 {
        self.0.map_or(8, |piece| piece.index() as u64 + 1)
    }

    /// The tile with this code, or `None` for 0.
    pub(crate) fn of_code(code: u64) -> Option<Self> {
        Some(Self(Piece::ALL.get((code as usize).checked_sub(1)?).copied()))
    }
}

impl From<Piece> for Tile {
    #[inline]
    fn from(piece: Piece) -> Self {
        Self(Some(piece))
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}
