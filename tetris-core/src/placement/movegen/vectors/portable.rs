//! Plain arrays, which the compiler turns into whatever vectors the target has.

use core::array;

use crate::placement::movegen::plane::Plane;

/// Eight rows.
#[derive(Clone, Copy)]
pub(in crate::placement::movegen) struct Rows([u16; 8]);

impl Plane for Rows {
    const ROWS: u8 = 8;

    #[inline]
    fn splat(row: u16) -> Self {
        Self([row; 8])
    }

    #[inline]
    fn load(rows: &[u16]) -> Self {
        Self(*rows.first_chunk().expect("a plane has whole vectors"))
    }

    #[inline]
    fn store(self, words: &mut [u64]) {
        for (word, rows) in words.iter_mut().zip(self.0.as_chunks::<4>().0) {
            *word = rows.iter().rfold(0, |word, &row| word << 16 | u64::from(row));
        }
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] & other.0[y]))
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] | other.0[y]))
    }

    #[inline]
    fn without(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] & !other.0[y]))
    }

    #[inline]
    fn left(self, columns: u8) -> Self {
        Self(array::from_fn(|y| self.0[y] >> columns))
    }

    #[inline]
    fn right(self, columns: u8) -> Self {
        Self(array::from_fn(|y| self.0[y] << columns))
    }

    #[inline]
    fn shifted<const CONSTANT: bool>(self, rows: i8, next: Option<Self>) -> Self {
        let next = next.map_or([0; 8], |next| next.0);
        Self::load(&[next, self.0, next].as_flattened()[(8 - rows) as usize..])
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    #[inline]
    fn count(sets: [Self; 4]) -> u32 {
        let mut words = [[0; 2]; 4];
        sets.iter().zip(&mut words).for_each(|(set, words)| set.store(words));
        words.as_flattened().iter().map(|word| word.count_ones()).sum()
    }
}
