//! The vector of x86-64 processors with AVX2, and the backend that is chosen if there is one.

use core::arch::x86_64::*;
use core::mem::transmute;

use crate::board::Board;
use crate::placement::active::ActivePiece;
use crate::placement::movegen::backend::{Backend, Planes, Search};
use crate::placement::movegen::stacked::Three;
use crate::rules::Rules;

use crate::placement::movegen::plane::Plane;

/// Sixteen rows.
///
/// Only a search that `Avx2` runs can reach this type. So its methods run only where AVX2 is present, which
/// is what their `unsafe` blocks rely on. The one that transmutes does so between plain integers.
#[derive(Clone, Copy)]
struct Rows(__m256i);

/// For each move from 16 rows down to 15 up, the bytes that a vector takes from itself and then from
/// its swapped halves, and the same from the vector below or above. -1 takes nothing.
const SHUFFLES: &[[[i8; 32]; 4]; 32] = &{
    let (mut shuffles, mut entry) = ([[[-1; 32]; 4]; 32], 0);
    while entry < 32 * 32 {
        let (rows, byte) = (entry / 32 - 16, entry % 32);
        let source: i32 = byte - 2 * rows;
        let swapped = source.rem_euclid(32) / 16 != byte / 16;
        let part = 2 * (source < 0 || source >= 32) as usize + swapped as usize;
        shuffles[entry as usize / 32][part][byte as usize] = source.rem_euclid(16) as i8;
        entry += 1;
    }
    shuffles
};

impl Rows {
    #[inline(always)]
    fn shifted_by_constant(self, rows: i8, next: Option<Self>) -> Self {
        let other = next.unwrap_or(Self::splat(0)).0;
        let (low, high) = if rows > 0 { (other, self.0) } else { (self.0, other) };
        Self(unsafe {
            let middle = _mm256_permute2x128_si256::<0x21>(low, high);
            match rows {
                0 => self.0,
                1 => _mm256_alignr_epi8::<14>(high, middle),
                2 => _mm256_alignr_epi8::<12>(high, middle),
                3 => _mm256_alignr_epi8::<10>(high, middle),
                4 => _mm256_alignr_epi8::<8>(high, middle),
                -1 => _mm256_alignr_epi8::<2>(middle, low),
                -2 => _mm256_alignr_epi8::<4>(middle, low),
                -3 => _mm256_alignr_epi8::<6>(middle, low),
                -4 => _mm256_alignr_epi8::<8>(middle, low),
                -8 => middle,
                _ => unreachable!(),
            }
        })
    }

    #[inline(always)]
    fn shifted_by_any(self, rows: i8, next: Option<Self>) -> Self {
        let [straight, swapped, next_straight, next_swapped] = &SHUFFLES[(rows + 16) as usize % 32];
        let own = self.shuffled(straight, swapped);
        match next {
            Some(next) => own.or(next.shuffled(next_straight, next_swapped)),
            None => own,
        }
    }

    /// The rows that it gives under two of the `SHUFFLES`.
    #[inline(always)]
    fn shuffled(self, straight: &[i8; 32], swapped: &[i8; 32]) -> Self {
        // Each array holds the 32 bytes that are read.
        unsafe {
            let halves = _mm256_permute4x64_epi64::<0b01_00_11_10>(self.0);
            Self(_mm256_or_si256(
                _mm256_shuffle_epi8(self.0, _mm256_loadu_si256(straight.as_ptr().cast())),
                _mm256_shuffle_epi8(halves, _mm256_loadu_si256(swapped.as_ptr().cast())),
            ))
        }
    }
}

impl Plane for Rows {
    const ROWS: u8 = 16;

    #[inline(always)]
    fn splat(row: u16) -> Self {
        Self(unsafe { _mm256_set1_epi16(row as i16) })
    }

    #[inline(always)]
    fn load(rows: &[u16]) -> Self {
        // The slice holds the 32 bytes that are read.
        Self(unsafe { _mm256_loadu_si256(rows[..16].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..4].copy_from_slice(&unsafe { transmute::<__m256i, [u64; 4]>(self.0) });
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn left(self, columns: u8) -> Self {
        Self(unsafe { _mm256_srl_epi16(self.0, _mm_cvtsi32_si128(columns.into())) })
    }

    #[inline(always)]
    fn right(self, columns: u8) -> Self {
        Self(unsafe { _mm256_sll_epi16(self.0, _mm_cvtsi32_si128(columns.into())) })
    }

    #[inline(always)]
    fn shifted<const CONSTANT: bool>(self, rows: i8, next: Option<Self>) -> Self {
        if CONSTANT {
            self.shifted_by_constant(rows, next)
        } else {
            self.shifted_by_any(rows, next)
        }
    }

    #[inline(always)]
    fn count(sets: [Self; 4]) -> u32 {
        const BITS_OF_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        unsafe {
            let table: __m256i = transmute([BITS_OF_NIBBLE; 2]);
            let (nibble, mut sums) = (_mm256_set1_epi8(15), _mm256_setzero_si256());
            for [first, second] in sets.as_chunks().0 {
                // Neighbouring rows share no bit, so adding them in pairs loses none.
                let bits = _mm256_hadd_epi16(first.0, second.0);
                for half in [bits, _mm256_srli_epi16::<4>(bits)] {
                    sums = _mm256_add_epi8(
                        sums,
                        _mm256_shuffle_epi8(table, _mm256_and_si256(half, nibble)),
                    );
                }
            }
            let halves =
                _mm_add_epi8(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            let [low, high]: [u64; 2] = transmute(_mm_sad_epu8(halves, _mm_setzero_si128()));
            (low + high) as u32
        }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }
}

cpufeatures::new!(has_avx2, "avx2", "bmi1", "bmi2", "popcnt");

/// Proof that the processor has AVX2.
#[derive(Clone, Copy)]
pub(in crate::placement) struct Avx2(());

impl Avx2 {
    #[inline]
    pub(in crate::placement::movegen) fn detect() -> Option<Self> {
        has_avx2::get().then_some(Self(()))
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    #[inline(never)]
    fn run_with_features<S: Search>(
        self,
        rules: &Rules,
        board: &Board,
        start: ActivePiece,
        search: S,
    ) -> S::Found {
        search.run::<WidePlanes>(self, rules, board, start)
    }
}

impl Backend for Avx2 {
    #[inline]
    fn run<S: Search>(
        self,
        rules: &Rules,
        board: &Board,
        start: ActivePiece,
        search: S,
    ) -> S::Found {
        // SAFETY: only `detect` makes a `self`, and only if the processor has every feature.
        unsafe { self.run_with_features(rules, board, start, search) }
    }
}

struct WidePlanes;

impl Planes for WidePlanes {
    type Window = Rows;
    type Whole = Three<Rows>;
}
