//! A fast hash of 64-bit words that is the same on every platform and in every release.

use crate::piece::Piece;

pub(crate) struct Checksum(u64);

/// 2^64 divided by the golden ratio. It is odd, so a change in any one word changes the result.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

impl Checksum {
    pub(crate) fn new() -> Self {
        Self(MULTIPLIER)
    }

    pub(crate) fn add(&mut self, words: impl IntoIterator<Item = u64>) {
        for word in words {
            let mixed = (self.0 ^ word).wrapping_mul(MULTIPLIER);
            self.0 = mixed ^ mixed >> 32;
        }
    }

    pub(crate) fn add_piece(&mut self, piece: Option<Piece>) {
        self.add([piece.map_or(0, |piece| piece.index() as u64 + 1)]);
    }

    pub(crate) fn finish(mut self) -> u64 {
        self.add([0, 0]);
        self.0
    }
}
