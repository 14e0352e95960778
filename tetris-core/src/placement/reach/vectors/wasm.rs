//! WebAssembly's vector, for builds with `-C target-feature=+simd128`.

use core::arch::wasm32::*;

use crate::placement::reach::vector::Vector;

/// Eight rows.
#[derive(Clone, Copy)]
pub(in crate::placement::reach) struct Rows(v128);

impl Vector for Rows {
    const ROWS: usize = 8;

    #[inline(always)]
    fn splat(row: u16) -> Self {
        Self(u16x8_splat(row))
    }

    #[inline(always)]
    fn load(rows: &[u16]) -> Self {
        // SAFETY: the slice holds the 16 bytes that are read, and the load needs no alignment.
        Self(unsafe { v128_load(rows[..8].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..2]
            .copy_from_slice(&[u64x2_extract_lane::<0>(self.0), u64x2_extract_lane::<1>(self.0)]);
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(v128_and(self.0, other.0))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(v128_or(self.0, other.0))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(v128_andnot(self.0, other.0))
    }

    #[inline(always)]
    fn left(self, columns: u8) -> Self {
        Self(u16x8_shr(self.0, columns.into()))
    }

    #[inline(always)]
    fn right(self, columns: u8) -> Self {
        Self(u16x8_shl(self.0, columns.into()))
    }

    #[inline(always)]
    fn up(self, rows: i8, next: Option<Self>) -> Self {
        const BYTES: v128 = u8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        // A swizzle gives 0 for an index beyond the vector, as that of a byte from below is.
        let moved =
            |vector, rows: i8| u8x16_swizzle(vector, u8x16_sub(BYTES, i8x16_splat(2 * rows)));
        let own = Self(moved(self.0, rows));
        next.map_or(own, |next| {
            own.or(Self(moved(next.0, if rows > 0 { rows - 8 } else { rows + 8 })))
        })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        !v128_any_true(self.0)
    }
}
