//! Seeded random numbers. What a seed gives is part of the API, so only raw words come from the
//! generator's crate.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

/// Each use of a seed has its own stream, so that one cannot disturb another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    Pieces = 0,
    Holes = 1,
    Dig = 2,
}

/// How many words the generator makes at once: four of ChaCha's blocks of 16.
const BLOCK: u64 = 64;

/// ChaCha8, keyed with the seed's little-endian bytes and 24 zeros.
///
/// It keeps only the latest words of output, since the generator is not a plain value.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Random {
    pub(crate) seed: u64,
    /// How many words have been taken.
    pub(crate) position: u64,
    stream: Stream,
    block: [[u8; 4]; BLOCK as usize],
}

impl PartialEq for Random {
    fn eq(&self, other: &Self) -> bool {
        (self.seed, self.stream, self.position) == (other.seed, other.stream, other.position)
    }
}

impl Random {
    #[inline]
    pub(crate) fn new(seed: u64, stream: Stream, position: u64) -> Self {
        let mut random = Self { seed, position, stream, block: [[0; 4]; _] };
        if !position.is_multiple_of(BLOCK) {
            random.fill_block();
        }
        random
    }

    #[inline(never)]
    fn fill_block(&mut self) {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(self.stream as u64);
        if self.position >= BLOCK {
            generator.set_block_pos(self.position / BLOCK * 4);
        }
        generator.fill_bytes(self.block.as_flattened_mut());
    }

    #[inline]
    fn word(&mut self) -> u32 {
        let index = self.position % BLOCK;
        if index == 0 {
            self.fill_block();
        }
        self.position = self.position.wrapping_add(1);
        u32::from_le_bytes(self.block[index as usize])
    }

    /// A uniform number below `bound`, by Lemire's multiply-and-reject method.
    #[inline]
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.word()) * u64::from(bound);
            if product as u32 >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_gives_the_published_chacha8_keystream() {
        let mut random = Random::new(0, Stream::Pieces, 0);
        assert_eq!(random.word().to_le_bytes(), [0x3e, 0x00, 0xef, 0x2f]);
        assert_eq!(random.word().to_le_bytes(), [0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn a_seed_and_a_position_resume_the_stream() {
        let mut random = Random::new(9, Stream::Holes, 0);
        for position in 0..200 {
            assert_eq!(Random::new(9, Stream::Holes, position).word(), random.word());
        }
    }
}
