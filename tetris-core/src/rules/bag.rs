//! What is left in a bag.

use crate::piece::Piece;

/// How many of each piece there are, a byte for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bag(pub(crate) u64);

impl Bag {
    pub(crate) const EMPTY: Self = Self(0);

    pub(crate) fn full(copies: u8) -> Self {
        Self(u64::from(copies) * 0x0001_0101_0101_0101)
    }

    /// These pieces, with at most 255 of each.
    pub(crate) fn of(pieces: impl IntoIterator<Item = Piece>) -> Self {
        pieces.into_iter().fold(Self::EMPTY, Self::with)
    }

    pub(crate) fn with(self, piece: Piece) -> Self {
        Self(self.0 + (u64::from(self.count(piece) < u8::MAX) << (8 * piece.index())))
    }

    /// The bag less one of this piece, if it has one.
    pub(crate) fn without(self, piece: Piece) -> Option<Self> {
        (self.count(piece) > 0).then(|| Self(self.0 - (1 << (8 * piece.index()))))
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub(crate) fn count(self, piece: Piece) -> u8 {
        (self.0 >> (8 * piece.index())) as u8
    }

    /// Every piece in it, in alphabetical order.
    pub(crate) fn pieces(self) -> impl Iterator<Item = Piece> {
        Piece::ALL
            .into_iter()
            .flat_map(move |piece| core::iter::repeat_n(piece, self.count(piece).into()))
    }
}
