//! A fast hash of 64-bit words that is the same on every platform and in every release.

use crate::piece::Piece;

pub(crate) struct Checksum(u64);

/// Marks state that the first release did not have. It is hashed only while it is in use, so older
/// games keep their checksums. A number is never changed or used again.
#[derive(Clone, Copy)]
pub(crate) enum Tag {
    Level = 1,
    Ending = 2,
    Bag = 3,
    History = 4,
    LastFromHold = 5,
    Dig = 6,
    Chain = 7,
    ComboBonus = 8,
    Opener = 9,
    PushedRows = 10,
    Gates = 11,
    Charge = 12,
    Travel = 13,
    Batches = 14,
    RuleEdits = 15,
    Handling = 16,
    KeptCharge = 17,
}

/// 2^64 divided by the golden ratio. It is odd, so a change in any one word changes the result.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

impl Checksum {
    pub(crate) fn new() -> Self {
        Self(MULTIPLIER)
    }

    pub(crate) fn add(&mut self, words: impl IntoIterator<Item = u64>) {
        words.into_iter().for_each(|word| self.add_word(word));
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline)]
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    fn add_word(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_mul(MULTIPLIER);
        self.0 = mixed ^ mixed >> 32;
    }

    /// Adds later state, unless all of its words are 0.
    pub(crate) fn add_tagged<const N: usize>(&mut self, tag: Tag, words: [u64; N]) {
        if words != [0; N] {
            self.add([!(tag as u64)]);
            self.add(words);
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
