//! A set of places as rows of 16 bits, and the portable way to hold one.

use super::WORDS;
use crate::board::RowBits;

/// `ROWS` rows of 16 bits. Whatever a shift moves past an edge is lost.
pub(super) trait Plane: Copy {
    const ROWS: u8;

    /// The same bits in every row.
    fn splat(row: u16) -> Self;
    /// The rows of `rows` from `first` up; `first` is at most 3.
    fn load(rows: &RowBits, first: usize) -> Self;
    fn store(self, words: &mut [u64; WORDS]);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn left(self, columns: u8) -> Self;
    fn right(self, columns: u8) -> Self;
    /// Down, if `rows` is negative.
    fn up(self, rows: i8) -> Self;
    fn is_empty(self) -> bool;
    fn count(self) -> u32;

    #[inline(always)]
    fn moved(self, x: i8, y: i8) -> Self {
        self.up(y).right(x.max(0) as u8).left((-x).max(0) as u8)
    }
}

/// Four rows a word.
#[derive(Clone, Copy)]
pub(super) struct Words<const N: usize>([u64; N]);

const EACH_ROW: u64 = 0x0001_0001_0001_0001;

impl<const N: usize> Words<N> {
    #[inline(always)]
    fn from_fn(word: impl FnMut(usize) -> u64) -> Self {
        Self(core::array::from_fn(word))
    }

    #[inline(always)]
    fn word(self, index: isize) -> u64 {
        self.0.get(index as usize).copied().unwrap_or(0)
    }
}

impl<const N: usize> Plane for Words<N> {
    const ROWS: u8 = 4 * N as u8;

    #[inline(always)]
    fn splat(row: u16) -> Self {
        Self([u64::from(row) * EACH_ROW; N])
    }

    #[inline(always)]
    fn load(rows: &RowBits, first: usize) -> Self {
        let row = |y: usize, index: usize| u64::from(rows[first % 4 + y + index]) << (16 * index);
        Self::from_fn(|word| (0..4).fold(0, |bits, index| bits | row(4 * word, index)))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64; WORDS]) {
        words[..N].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self::from_fn(|word| self.0[word] & other.0[word])
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self::from_fn(|word| self.0[word] | other.0[word])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self::from_fn(|word| self.0[word] & !other.0[word])
    }

    #[inline(always)]
    fn left(self, columns: u8) -> Self {
        Self::from_fn(|word| self.0[word] >> columns).and(Self::splat(u16::MAX >> columns))
    }

    #[inline(always)]
    fn right(self, columns: u8) -> Self {
        Self::from_fn(|word| self.0[word] << columns).and(Self::splat(u16::MAX << columns))
    }

    #[inline(always)]
    fn up(self, rows: i8) -> Self {
        let (words, bits) = (isize::from(rows >> 2), 16 * (rows & 3));
        Self::from_fn(|word| {
            let from = word as isize - words;
            self.word(from) << bits | self.word(from - 1) >> 1 >> (63 - bits)
        })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}
