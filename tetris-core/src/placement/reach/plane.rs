//! A set of places as rows of 16 bits, and the portable way to hold one.

use crate::board::RowBits;

/// `ROWS` rows of 16 bits. Whatever a shift moves past an edge is lost.
pub(super) trait Plane: Copy {
    const ROWS: u8;

    /// The same bits in every row.
    fn splat(row: u16) -> Self;
    /// The rows of `rows` from `first` up; `first` is at most 3.
    fn load(rows: &RowBits, first: usize) -> Self;
    /// Rows `16 * index` and up, at four rows a word.
    fn band(self, index: usize) -> [u64; 4];
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn left(self, columns: u8) -> Self;
    fn right(self, columns: u8) -> Self;
    /// By up to 15 rows; down, if `rows` is negative.
    fn up(self, rows: i8) -> Self;
    fn is_empty(self) -> bool;

    #[inline(always)]
    fn moved(self, x: i8, y: i8) -> Self {
        self.up(y).right(x.max(0) as u8).left((-x).max(0) as u8)
    }
}

/// Every place in the lowest `rows` rows.
#[inline(always)]
pub(super) fn rows_below<P: Plane>(rows: u8) -> P {
    const STEP: [u16; 100] = {
        let (mut step, mut y) = ([0; 100], 0);
        while y < 48 {
            step[y] = u16::MAX;
            y += 1;
        }
        step
    };
    let window: Option<&RowBits> = STEP[usize::from(48 - rows)..].first_chunk();
    P::load(window.expect("48 rows and their padding follow any start"), 0)
}

/// Plain arrays, which the compiler turns into whatever vectors every processor of the target has.
#[derive(Clone, Copy)]
pub(super) struct Lanes<const ROWS: usize>([u16; ROWS]);

impl<const ROWS: usize> Lanes<ROWS> {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        for y in 0..ROWS {
            self.0[y] = combine(self.0[y], other.0[y]);
        }
        self
    }

    #[inline(always)]
    fn from_start_of(rows: &[u16]) -> Self {
        Self(*rows.first_chunk().expect("padding follows every plane's rows"))
    }
}

impl<const ROWS: usize> Plane for Lanes<ROWS> {
    const ROWS: u8 = ROWS as u8;

    #[inline]
    fn splat(row: u16) -> Self {
        Self([row; ROWS])
    }

    #[inline]
    fn load(rows: &RowBits, first: usize) -> Self {
        Self::from_start_of(&rows[first % 4..])
    }

    #[inline]
    fn band(self, index: usize) -> [u64; 4] {
        let word = |rows: &[u16]| rows.iter().rfold(0, |word, &row| word << 16 | u64::from(row));
        core::array::from_fn(|quarter| word(&self.0[16 * index + 4 * quarter..][..4]))
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline]
    fn left(self, columns: u8) -> Self {
        self.zip(self, |row, _| row >> columns)
    }

    #[inline]
    fn right(self, columns: u8) -> Self {
        self.zip(self, |row, _| row << columns)
    }

    #[inline]
    fn up(self, rows: i8) -> Self {
        let padded = [[0; ROWS], self.0, [0; ROWS]];
        Self::from_start_of(&padded.as_flattened()[ROWS.wrapping_add_signed((-rows).into())..])
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }
}
