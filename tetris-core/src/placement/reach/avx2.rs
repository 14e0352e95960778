//! The search on 256-bit vectors, for processors that have them. All of the crate's unsafe code.

use core::arch::x86_64::*;

use super::plane::Plane;
use super::{ActivePiece, Board, Goal, Places, Rules, Task, WORDS, flood};
use crate::board::RowBits;

cpufeatures::new!(support, "avx2", "bmi1", "bmi2", "popcnt");

/// Searches and returns true, or returns false if this processor cannot.
#[inline]
pub(super) fn search(
    rules: &Rules,
    board: &Board,
    start: &ActivePiece,
    goal: Goal,
    places: &mut Places,
) -> bool {
    let supported = support::get();
    if supported {
        // SAFETY: the processor has every feature that the function enables.
        unsafe { search_low(rules, board, start, goal, places) };
    }
    supported
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn search_low(rules: &Rules, board: &Board, start: &ActivePiece, goal: Goal, places: &mut Places) {
    let task = Task::new(rules, board, start, goal);
    if task.open_sky && task.rows <= 16 {
        flood::run::<Vectors<1>>(&task, places);
    } else {
        search_tall(rules, board, start, goal, places);
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
#[inline(never)]
fn search_tall(rules: &Rules, board: &Board, start: &ActivePiece, goal: Goal, places: &mut Places) {
    let task = Task::new(rules, board, start, goal);
    if task.rows <= 32 {
        flood::run::<Vectors<2>>(&task, places);
    } else {
        flood::run::<Vectors<3>>(&task, places);
    }
}

/// Sixteen rows a vector.
///
/// The type is private, and only the two functions above name it. So its methods run only where
/// AVX2 is present, which is what each `unsafe` block below relies on.
#[derive(Clone, Copy)]
struct Vectors<const N: usize>([__m256i; N]);

/// Builds a plane from an expression for each vector. A closure would lose the instruction set.
macro_rules! each {
    (|$index:ident| $vector:expr) => {
        // SAFETY: see `Vectors`.
        unsafe {
            let mut vectors = [_mm256_setzero_si256(); N];
            for ($index, vector) in vectors.iter_mut().enumerate() {
                *vector = $vector;
            }
            Vectors(vectors)
        }
    };
}

/// Byte indices for a shuffle, between runs of "write zero". A window on it moves rows up or down.
static RAMP: [i8; 80] = {
    let (mut ramp, mut index) = ([-1; 80], 0);
    while index < 16 {
        ramp[32 + index] = index as i8;
        index += 1;
    }
    ramp
};

impl<const N: usize> Vectors<N> {
    /// Each half of a vector takes its rows from itself and the halves above and below it.
    #[inline(always)]
    fn up_at_most_8(self, rows: i8) -> Self {
        let ramp = &RAMP[(16 - 2 * isize::from(rows)) as usize..][..48];
        each!(|index| {
            let zero = _mm256_setzero_si256();
            let below = if index > 0 { self.0[index - 1] } else { zero };
            let above = if index + 1 < N { self.0[index + 1] } else { zero };
            let halves = [
                _mm256_permute2x128_si256::<0x21>(self.0[index], above),
                self.0[index],
                _mm256_permute2x128_si256::<0x21>(below, self.0[index]),
            ];
            let mut moved = zero;
            for (part, half) in halves.into_iter().enumerate() {
                // The slice holds the 16 bytes that are read.
                let indices = _mm_loadu_si128(ramp[16 * part..][..16].as_ptr().cast());
                moved = _mm256_or_si256(
                    moved,
                    _mm256_shuffle_epi8(half, _mm256_broadcastsi128_si256(indices)),
                );
            }
            moved
        })
    }

    #[inline(always)]
    fn words(self, index: usize) -> [u64; 4] {
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { core::mem::transmute(self.0[index]) }
    }
}

impl<const N: usize> Plane for Vectors<N> {
    const ROWS: u8 = 16 * N as u8;

    #[inline(always)]
    fn splat(row: u16) -> Self {
        each!(|_index| _mm256_set1_epi16(row as i16))
    }

    #[inline(always)]
    fn load(rows: &RowBits, first: usize) -> Self {
        // The slice holds the 32 bytes that are read.
        each!(|index| _mm256_loadu_si256(rows[first % 4 + 16 * index..][..16].as_ptr().cast()))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64; WORDS]) {
        for index in 0..N {
            words[4 * index..][..4].copy_from_slice(&self.words(index));
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        each!(|index| _mm256_and_si256(self.0[index], other.0[index]))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each!(|index| _mm256_or_si256(self.0[index], other.0[index]))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        each!(|index| _mm256_andnot_si256(other.0[index], self.0[index]))
    }

    #[inline(always)]
    fn left(self, columns: u8) -> Self {
        each!(|index| _mm256_srl_epi16(self.0[index], _mm_cvtsi32_si128(columns.into())))
    }

    #[inline(always)]
    fn right(self, columns: u8) -> Self {
        each!(|index| _mm256_sll_epi16(self.0[index], _mm_cvtsi32_si128(columns.into())))
    }

    #[inline(always)]
    fn up(mut self, mut rows: i8) -> Self {
        while !(-8..=8).contains(&rows) {
            self = self.up_at_most_8(8 * rows.signum());
            rows -= 8 * rows.signum();
        }
        self.up_at_most_8(rows)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: see `Vectors`.
        unsafe {
            let mut any = self.0[0];
            for index in 1..N {
                any = _mm256_or_si256(any, self.0[index]);
            }
            _mm256_testz_si256(any, any) == 1
        }
    }

    #[inline(always)]
    fn count(self) -> u32 {
        let mut count = 0;
        for index in 0..N {
            for word in self.words(index) {
                count += word.count_ones();
            }
        }
        count
    }
}
