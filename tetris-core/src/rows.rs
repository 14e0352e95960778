//! A set of rows.

use core::fmt;

/// A set of rows, by their y.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rows(pub(crate) u64);

impl Rows {
    /// How many rows there are.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether row `y` is one of them.
    #[inline]
    pub fn contains(self, y: i32) -> bool {
        (0..64).contains(&y) && self.0 >> y & 1 == 1
    }

    /// Each row's y, from the floor up.
    pub fn iter(self) -> impl Iterator<Item = i32> {
        let mut left = self.0;
        core::iter::from_fn(move || {
            let lowest = (left != 0).then(|| left.trailing_zeros() as i32);
            left &= left.wrapping_sub(1);
            lowest
        })
    }
}

impl fmt::Debug for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
