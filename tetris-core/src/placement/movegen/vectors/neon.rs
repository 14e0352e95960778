//! The vector of 64-bit Arm processors.

use core::arch::aarch64::*;
use core::mem::transmute;

use crate::placement::movegen::plane::Plane;
use crate::placement::movegen::stacked::{Three, Two};

pub(super) type Window = Two<Rows>;
pub(super) type Whole = Three<Window>;

/// Eight rows.
///
/// This file is built only for targets with NEON, which is what its `unsafe` blocks rely on. The one
/// that transmutes does so between plain integers of one size.
#[derive(Clone, Copy)]
pub(in crate::placement::movegen) struct Rows(uint16x8_t);

impl Plane for Rows {
    const ROWS: u8 = 8;

    #[inline]
    fn splat(row: u16) -> Self {
        Self(unsafe { vdupq_n_u16(row) })
    }

    #[inline]
    fn load(rows: &[u16]) -> Self {
        // The slice holds the 16 bytes that are read.
        Self(unsafe { vld1q_u16(rows[..8].as_ptr()) })
    }

    #[inline]
    fn store(self, words: &mut [u64]) {
        words[..2].copy_from_slice(&unsafe { transmute::<uint16x8_t, [u64; 2]>(self.0) });
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Self(unsafe { vandq_u16(self.0, other.0) })
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        Self(unsafe { vorrq_u16(self.0, other.0) })
    }

    #[inline]
    fn without(self, other: Self) -> Self {
        Self(unsafe { vbicq_u16(self.0, other.0) })
    }

    #[inline]
    fn left(self, columns: u8) -> Self {
        Self(unsafe { vshlq_u16(self.0, vdupq_n_s16(-i16::from(columns))) })
    }

    #[inline]
    fn right(self, columns: u8) -> Self {
        Self(unsafe { vshlq_u16(self.0, vdupq_n_s16(columns.into())) })
    }

    #[inline]
    fn shifted<const CONSTANT: bool>(self, rows: i8, next: Option<Self>) -> Self {
        const BYTES: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        // A look-up beyond the table gives 0, and a byte that would come from below has a large index.
        unsafe {
            let from = vsubq_u8(vld1q_u8(BYTES.as_ptr()), vdupq_n_u8((2 * rows) as u8));
            let own = vreinterpretq_u8_u16(self.0);
            Self(vreinterpretq_u16_u8(match next {
                None => vqtbl1q_u8(own, from),
                Some(next) => {
                    let both = uint8x16x2_t(own, vreinterpretq_u8_u16(next.0));
                    vqtbl2q_u8(both, vandq_u8(from, vdupq_n_u8(31)))
                }
            }))
        }
    }

    #[inline]
    fn is_empty(self) -> bool {
        unsafe { vmaxvq_u32(vreinterpretq_u32_u16(self.0)) == 0 }
    }

    #[inline]
    fn count(sets: [Self; 4]) -> u32 {
        let mut sums = unsafe { vdupq_n_u8(0) };
        for vector in sets {
            sums = unsafe { vaddq_u8(sums, vcntq_u8(vreinterpretq_u8_u16(vector.0))) };
        }
        unsafe { vaddlvq_u8(sums) }.into()
    }
}
