//! Planes as 256-bit vectors.

use core::arch::x86_64::*;
use core::mem::transmute;

use crate::board::RowBits;
use crate::placement::reach::plane::Plane;

/// Sixteen rows a vector.
///
/// Only the AVX2 backend names this type. So its methods run only where AVX2 is
/// present, which is what each `unsafe` block below relies on.
#[derive(Clone, Copy)]
pub(super) struct Vectors<const N: usize>([__m256i; N]);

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

/// For each move from 16 rows down to 16 up, the bytes that a vector takes from itself and then from
/// its swapped halves, and the same from the vector below or above. -1 takes nothing.
const SHUFFLES: &[[[i8; 32]; 4]; 33] = &{
    let (mut shuffles, mut entry) = ([[[-1; 32]; 4]; 33], 0);
    while entry < 33 * 32 {
        let (rows, byte) = (entry / 32 - 16, entry % 32);
        let source: i32 = byte - 2 * rows;
        let swapped = source.rem_euclid(32) / 16 != byte / 16;
        let part = 2 * (source < 0 || source >= 32) as usize + swapped as usize;
        shuffles[entry as usize / 32][part][byte as usize] = source.rem_euclid(16) as i8;
        entry += 1;
    }
    shuffles
};

/// For each move from 16 columns left to 16 right, the counts of a left and a right bit shift.
const SHIFTS: &[[[u64; 2]; 2]; 33] = &{
    let (mut shifts, mut columns) = ([[[0; 2]; 2]; 33], 0);
    while columns <= 16 {
        shifts[16 + columns][0][0] = columns as u64;
        shifts[16 - columns][1][0] = columns as u64;
        columns += 1;
    }
    shifts
};

/// A move's entry in either table. The rules keep every turn within their range.
#[inline(always)]
fn entry(by: i8) -> usize {
    (isize::from(by) + 16) as usize % 32
}

/// The rows that a vector gives under two of the `SHUFFLES`.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline(always)]
unsafe fn shuffled(vector: __m256i, straight: &[i8; 32], swapped: &[i8; 32]) -> __m256i {
    // SAFETY: each array holds the 32 bytes that are read.
    unsafe {
        let halves = _mm256_permute4x64_epi64::<0b01_00_11_10>(vector);
        _mm256_or_si256(
            _mm256_shuffle_epi8(vector, _mm256_loadu_si256(straight.as_ptr().cast())),
            _mm256_shuffle_epi8(halves, _mm256_loadu_si256(swapped.as_ptr().cast())),
        )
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
    fn band(self, index: usize) -> [u64; 4] {
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { transmute(self.0[index]) }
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
    fn up(self, rows: i8) -> Self {
        let [straight, swapped, next_straight, next_swapped] = &SHUFFLES[entry(rows)];
        each!(|index| {
            let own = shuffled(self.0[index], straight, swapped);
            let next = if rows > 0 { index.wrapping_sub(1) } else { index + 1 };
            match self.0.get(next) {
                Some(&next) => _mm256_or_si256(own, shuffled(next, next_straight, next_swapped)),
                None => own,
            }
        })
    }

    #[inline(always)]
    fn moved(self, x: i8, y: i8) -> Self {
        // SAFETY: both types are 32 bytes of plain integers.
        let [right, left]: [__m128i; 2] = unsafe { transmute(SHIFTS[entry(x)]) };
        let raised = self.up(y);
        each!(|index| _mm256_srl_epi16(_mm256_sll_epi16(raised.0[index], right), left))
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
}
