//! Asks the processor for a game of `Drops-v0` before its turn. A thousand games do not fit in a core's cache, and a
//! lock would otherwise wait for one cache line after another. These are only hints, and change no result.
//!
//! A processor drops hints that come too many at once, so they are given in two halves.

use std::ops::Range;

use tetris_core::Rules;

use super::episode::Episode;

/// How many games ahead to ask.
pub const DISTANCE: usize = 2;

const LINE: usize = 64;
const LINES: usize = size_of::<Episode>() / LINE;
/// An episode starts with its game's rules. Their first third is stages and tables that a step seldom reads.
const RULES: Range<usize> = size_of::<Rules>() / LINE / 3..size_of::<Rules>() / LINE;

#[inline(always)]
pub fn state(episode: &Episode) {
    lines(episode, RULES.end..LINES);
}

#[inline(always)]
pub fn rules(episode: &Episode) {
    lines(episode, RULES);
}

#[inline(always)]
fn lines(episode: &Episode, lines: Range<usize>) {
    let start = std::ptr::from_ref(episode).cast::<u8>();
    lines.for_each(|line| branches::prefetch_read_data::<u8, 0>(start.wrapping_add(line * LINE)));
}
