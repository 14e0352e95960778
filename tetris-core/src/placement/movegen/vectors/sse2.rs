//! The vector of every x86-64 processor.

use core::arch::x86_64::*;
use core::mem::transmute;

use crate::placement::movegen::plane::Plane;
use crate::placement::movegen::stacked::Two;

pub(super) type Window = Two<Rows>;
/// Few processors lack AVX2 and few searches need the whole board, so this is not worth compiling for SSE2.
pub(super) type Whole = super::portable::Whole;

/// Eight rows.
///
/// This file is built only for targets with SSE2, which is what its `unsafe` blocks rely on. Those that
/// transmute do so between plain integers of one size.
#[derive(Clone, Copy)]
pub(in crate::placement::movegen) struct Rows(__m128i);

impl Plane for Rows {
    const ROWS: u8 = 8;

    #[inline]
    fn splat(row: u16) -> Self {
        Self(unsafe { _mm_set1_epi16(row as i16) })
    }

    #[inline]
    fn load(rows: &[u16]) -> Self {
        // The slice holds the 16 bytes that are read.
        Self(unsafe { _mm_loadu_si128(rows[..8].as_ptr().cast()) })
    }

    #[inline]
    fn store(self, words: &mut [u64]) {
        words[..2].copy_from_slice(&unsafe { transmute::<__m128i, [u64; 2]>(self.0) });
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Self(unsafe { _mm_and_si128(self.0, other.0) })
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        Self(unsafe { _mm_or_si128(self.0, other.0) })
    }

    #[inline]
    fn without(self, other: Self) -> Self {
        Self(unsafe { _mm_andnot_si128(other.0, self.0) })
    }

    #[inline]
    fn left(self, columns: u8) -> Self {
        Self(unsafe { _mm_srl_epi16(self.0, _mm_cvtsi32_si128(columns.into())) })
    }

    #[inline]
    fn right(self, columns: u8) -> Self {
        Self(unsafe { _mm_sll_epi16(self.0, _mm_cvtsi32_si128(columns.into())) })
    }

    #[inline]
    fn shifted<const CONSTANT: bool>(self, rows: i8, next: Option<Self>) -> Self {
        let next = next.unwrap_or(Self::splat(0)).0;
        let (low, high, first) =
            if rows > 0 { (next, self.0, 8 - rows) } else { (self.0, next, -rows) };
        // Bits shift only within halves of four rows, so two overlapping vectors are shifted and joined.
        unsafe {
            let middle = _mm_castpd_si128(_mm_shuffle_pd::<1>(
                _mm_castsi128_pd(low),
                _mm_castsi128_pd(high),
            ));
            let (low, high, first) =
                if first < 4 { (low, middle, first) } else { (middle, high, first - 4) };
            let bits = 16 * i32::from(first);
            Self(_mm_or_si128(
                _mm_srl_epi64(low, _mm_cvtsi32_si128(bits)),
                _mm_sll_epi64(high, _mm_cvtsi32_si128(64 - bits)),
            ))
        }
    }

    #[inline]
    fn is_empty(self) -> bool {
        unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(self.0, _mm_setzero_si128())) == 0xffff }
    }

    #[inline]
    fn count(sets: [Self; 4]) -> u32 {
        let mut sums = Self::splat(0).0;
        for [first, second] in sets.as_chunks().0 {
            unsafe {
                // Neighbouring rows share no bit, so two vectors fold into one with none lost.
                let even = _mm_and_si128(
                    _mm_or_si128(first.0, _mm_srli_epi32::<16>(first.0)),
                    _mm_set1_epi32(0xffff),
                );
                let odd =
                    _mm_slli_epi32::<16>(_mm_or_si128(second.0, _mm_srli_epi32::<16>(second.0)));
                // Each byte's bits are added in twos, then in fours, and then all together.
                let bits = _mm_or_si128(even, odd);
                let twos = _mm_sub_epi8(
                    bits,
                    _mm_and_si128(_mm_srli_epi16::<1>(bits), _mm_set1_epi8(0x55)),
                );
                let low = _mm_set1_epi8(0x33);
                let fours = _mm_add_epi8(
                    _mm_and_si128(twos, low),
                    _mm_and_si128(_mm_srli_epi16::<2>(twos), low),
                );
                let bytes = _mm_and_si128(
                    _mm_add_epi8(fours, _mm_srli_epi16::<4>(fours)),
                    _mm_set1_epi8(0x0f),
                );
                sums = _mm_add_epi8(sums, bytes);
            }
        }
        let [low, high]: [u64; 2] = unsafe { transmute(_mm_sad_epu8(sums, _mm_setzero_si128())) };
        (low + high) as u32
    }
}
