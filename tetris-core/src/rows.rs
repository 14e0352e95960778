//! A set of rows.

use core::fmt;

/// A set of rows, by their y.
///
/// ```
/// use tetris_core::Stack;
///
/// let mut stack: Stack = "GGGG\nG..G\nGGGG".parse()?;
/// let rows = stack.destroy_lines();
/// assert!(rows.iter().eq([0, 2]));
/// assert!(!rows.contains(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

    /// Where these rows are once `destroyed` have gone, and the rows above have moved down.
    pub(crate) fn after_destroying(self, destroyed: Self) -> Self {
        let lower = |rows: u64, (gone, y): (usize, i32)| {
            let below = (1 << (y - gone as i32)) - 1;
            rows & below | rows >> 1 & !below
        };
        Self(destroyed.iter().enumerate().fold(self.0, lower))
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
