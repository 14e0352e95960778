//! The drills' random choices.

use tetris_core::Piece;

/// SplitMix64. The core keeps its own generator private.
pub(super) struct Dice(pub(super) u64);

impl Dice {
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    /// Adds shuffled bags of seven to a queue, until it has at least this many pieces.
    pub(super) fn add_bags(&mut self, queue: &mut Vec<Piece>, length: usize) {
        while queue.len() < length {
            let start = queue.len();
            for (count, piece) in (1..).zip(Piece::ALL) {
                queue.insert(start + self.below(count), piece);
            }
        }
    }
}
