//! Planes of plain 64-bit words, at four rows a word, for a processor with no vectors.

use core::array;

use crate::placement::movegen::plane::Plane;

/// The same bits in each of a word's four rows.
#[inline(always)]
fn in_each_row(row: u16) -> u64 {
    u64::from(row) * 0x0001_0001_0001_0001
}

/// Declares a plane, and says whether its operations are inlined.
macro_rules! plane {
    ($(#[$doc:meta])* $name:ident, $words:literal, $inline:meta) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(in crate::placement::movegen) struct $name([u64; $words]);

        impl Plane for $name {
            const ROWS: u8 = 4 * $words;

            #[$inline]
            fn splat(row: u16) -> Self {
                Self([in_each_row(row); $words])
            }

            #[$inline]
            fn load(rows: &[u16]) -> Self {
                let fours = &rows.as_chunks::<4>().0[..$words];
                Self(array::from_fn(|at| fours[at].iter().rfold(0, |word, &row| word << 16 | u64::from(row))))
            }

            #[$inline]
            fn store(self, words: &mut [u64]) {
                words[..$words].copy_from_slice(&self.0);
            }

            #[$inline]
            fn and(self, other: Self) -> Self {
                Self(array::from_fn(|at| self.0[at] & other.0[at]))
            }

            #[$inline]
            fn or(self, other: Self) -> Self {
                Self(array::from_fn(|at| self.0[at] | other.0[at]))
            }

            #[$inline]
            fn without(self, other: Self) -> Self {
                Self(array::from_fn(|at| self.0[at] & !other.0[at]))
            }

            #[$inline]
            fn left(self, columns: u8) -> Self {
                Self(self.0.map(|word| word >> columns & in_each_row(u16::MAX >> columns)))
            }

            #[$inline]
            fn right(self, columns: u8) -> Self {
                Self(self.0.map(|word| word << columns & in_each_row(u16::MAX << columns)))
            }

            /// These planes are never stacked, so there is no `next`.
            #[$inline]
            fn shifted<const CONSTANT: bool>(self, rows: i8, _next: Option<Self>) -> Self {
                let (words, bits) = (-isize::from(rows) >> 2, 16 * (-rows & 3) as u32);
                let word = |at: usize| self.0.get(at.wrapping_add_signed(words)).copied().unwrap_or(0);
                Self(array::from_fn(|at| word(at) >> bits | word(at + 1).unbounded_shl(64 - bits)))
            }

            #[$inline]
            fn is_empty(self) -> bool {
                self.0.iter().fold(0, |any, word| any | word) == 0
            }

            #[$inline]
            fn count(sets: [Self; 4]) -> u32 {
                sets.iter().flat_map(|set| set.0).map(u64::count_ones).sum()
            }
        }
    };
}

plane!(Window, 4, inline);
plane! {
    /// Few searches need it, and inlined it would be most of a WebAssembly program.
    Whole, 12, inline(never)
}
