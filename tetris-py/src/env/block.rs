//! The order in which a few dozen games of `Keys-v0` take their step. It changes no result.
//!
//! In their own order, varied keys make the processor guess wrong at nearly every branch. So the games with the
//! same key go in a row, and all are observed afterwards, while they are still in the cache.

use super::task::KEYS;

/// The most games in a block: each is a bit of a word.
pub const SIZE: usize = u64::BITS as usize;

/// Visits the index of each of at most [`SIZE`] keys, and the key.
#[inline(always)]
pub fn by_key(keys: &[i64], mut visit: impl FnMut(usize, usize)) {
    let mut sets = [0_u64; KEYS.len()];
    for (index, &key) in keys.iter().enumerate() {
        sets[key as usize] |= 1 << index;
    }
    for (key, mut set) in sets.into_iter().enumerate() {
        while set != 0 {
            visit(set.trailing_zeros() as usize, key);
            set &= set - 1;
        }
    }
}
