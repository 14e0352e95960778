//! WebAssembly's vector, for builds with `-C target-feature=+simd128`.

use core::arch::wasm32::*;

use crate::placement::movegen::plane::Plane;
use crate::placement::movegen::stacked::{Three, Two};

pub(super) type Window = Two<Rows>;
pub(super) type Whole = Three<Window>;

/// Eight rows.
#[derive(Clone, Copy)]
pub(in crate::placement::movegen) struct Rows(v128);

impl Plane for Rows {
    const ROWS: u8 = 8;

    #[inline]
    fn splat(row: u16) -> Self {
        Self(u16x8_splat(row))
    }

    #[inline]
    fn load(rows: &[u16]) -> Self {
        // SAFETY: the slice holds the 16 bytes that are read, and the load needs no alignment.
        Self(unsafe { v128_load(rows[..8].as_ptr().cast()) })
    }

    #[inline]
    fn store(self, words: &mut [u64]) {
        words[..2]
            .copy_from_slice(&[u64x2_extract_lane::<0>(self.0), u64x2_extract_lane::<1>(self.0)]);
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Self(v128_and(self.0, other.0))
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        Self(v128_or(self.0, other.0))
    }

    #[inline]
    fn without(self, other: Self) -> Self {
        Self(v128_andnot(self.0, other.0))
    }

    #[inline]
    fn left(self, columns: u8) -> Self {
        Self(u16x8_shr(self.0, columns.into()))
    }

    #[inline]
    fn right(self, columns: u8) -> Self {
        Self(u16x8_shl(self.0, columns.into()))
    }

    #[inline]
    fn shifted<const CONSTANT: bool>(self, rows: i8, next: Option<Self>) -> Self {
        const BYTES: v128 = u8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        // A swizzle gives 0 for an index beyond the vector, as that of a byte from below is.
        let moved =
            |vector, rows: i8| u8x16_swizzle(vector, u8x16_sub(BYTES, i8x16_splat(2 * rows)));
        let own = Self(moved(self.0, rows));
        next.map_or(own, |next| {
            own.or(Self(moved(next.0, if rows > 0 { rows - 8 } else { rows + 8 })))
        })
    }

    #[inline]
    fn is_empty(self) -> bool {
        !v128_any_true(self.0)
    }

    #[inline]
    fn count([a, b, c, d]: [Self; 4]) -> u32 {
        let pair =
            |first: Self, second: Self| u8x16_add(u8x16_popcnt(first.0), u8x16_popcnt(second.0));
        let sums = u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(u8x16_add(
            pair(a, b),
            pair(c, d),
        )));
        let halves = u64x2_extract_lane::<0>(sums) + u64x2_extract_lane::<1>(sums);
        (halves + (halves >> 32)) as u32
    }
}
