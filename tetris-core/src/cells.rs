//! The four cells that a piece covers.

use core::fmt;

/// A set of four cells inside a 4 × 4 box: a shape, or a piece's place on a board.
///
/// Coordinates are (x, y): x = 0 is the left column, y = 0 the floor, and y points up.
/// Two values are equal when they hold the same cells.
///
/// ```
/// use tetris_core::Cells;
///
/// let square = Cells::new([(1, 1), (0, 0), (1, 0), (0, 1)]).unwrap();
/// assert_eq!(square.offset(4, 0).to_array(), [(4, 0), (5, 0), (4, 1), (5, 1)]);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// The rules hold 28 of these, and a game is cloned with its rules: padding would be a tenth of it.
#[repr(Rust, packed(4))]
pub struct Cells {
    /// Four rows of 16 bits, pushed into the bottom left corner.
    pub(crate) mask: u64,
    /// The box's x, y, width and height, a byte each. As one word it stays in a register; as four
    /// fields, each move would write a byte that the next copy stalls on.
    pub(crate) frame: u32,
}

/// How far from (0, 0) a cell may be. It leaves room in an `i8` for any shape, kick or step.
const RANGE: i32 = 100;

impl Cells {
    /// The set of these cells, if they differ, fit a 4 × 4 box and lie within 100 of (0, 0).
    pub const fn new(cells: [(i32, i32); 4]) -> Option<Self> {
        let (mut left, mut bottom) = cells[0];
        let mut index = 0;
        while index < 4 {
            let (x, y) = cells[index];
            if x < -RANGE || x > RANGE || y < -RANGE || y > RANGE {
                return None;
            }
            left = if x < left { x } else { left };
            bottom = if y < bottom { y } else { bottom };
            index += 1;
        }
        let mut mask = 0u64;
        while index > 0 {
            index -= 1;
            let (x, y) = (cells[index].0 - left, cells[index].1 - bottom);
            if x > 3 || y > 3 {
                return None;
            }
            mask |= 1 << (16 * y + x);
        }
        if mask.count_ones() != 4 {
            return None;
        }
        let columns = (mask | mask >> 16 | mask >> 32 | mask >> 48) as u16;
        let (width, height) = (columns.ilog2() as u8 + 1, mask.ilog2() as u8 / 16 + 1);
        Some(Self { mask, frame: u32::from_le_bytes([left as u8, bottom as u8, width, height]) })
    }

    /// The cells, row by row from the bottom left.
    #[inline]
    pub fn to_array(self) -> [(i32, i32); 4] {
        self.bits()
            .map(|bit| (self.left() + i32::from(bit % 16), self.bottom() + i32::from(bit / 16)))
    }

    /// The same shape, moved right by `x` and up by `y`. It stops 100 cells from (0, 0).
    #[inline]
    #[must_use]
    pub fn offset(self, x: i32, y: i32) -> Self {
        let limit = |from: i32, by| from.saturating_add(by).clamp(-RANGE, RANGE) as i8;
        self.at(limit(self.left(), x), limit(self.bottom(), y))
    }

    /// The same shape with the bottom left corner of its box at (0, 0), to draw as a preview.
    #[inline]
    #[must_use]
    pub const fn at_origin(self) -> Self {
        self.at(0, 0)
    }

    /// Whether (x, y) is one of the cells.
    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        self.to_array().contains(&(x, y))
    }

    /// The x of the leftmost cell.
    #[inline]
    pub const fn left(self) -> i32 {
        self.x() as i32
    }

    /// The y of the lowest cell.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y() as i32
    }

    /// How many columns the cells span.
    #[inline]
    pub const fn width(self) -> i32 {
        self.columns() as i32
    }

    /// How many rows the cells span.
    #[inline]
    pub const fn height(self) -> i32 {
        self.rows() as i32
    }

    #[inline]
    pub(crate) const fn x(self) -> i8 {
        self.frame as i8
    }

    #[inline]
    pub(crate) const fn y(self) -> i8 {
        (self.frame >> 8) as i8
    }

    #[inline]
    pub(crate) const fn columns(self) -> u8 {
        (self.frame >> 16) as u8
    }

    #[inline]
    pub(crate) const fn rows(self) -> u8 {
        (self.frame >> 24) as u8
    }

    /// Where the mask's four bits are, in rising order.
    #[inline]
    pub(crate) const fn bits(self) -> [u8; 4] {
        let second = self.mask & (self.mask - 1);
        let third = second & (second - 1);
        [
            self.mask.trailing_zeros() as u8,
            second.trailing_zeros() as u8,
            third.trailing_zeros() as u8,
            self.mask.ilog2() as u8,
        ]
    }

    /// The same shape with the bottom left corner of its box at (x, y).
    #[inline]
    pub(crate) const fn at(self, x: i8, y: i8) -> Self {
        Self { frame: self.frame & 0xffff_0000 | (y as u8 as u32) << 8 | x as u8 as u32, ..self }
    }

    /// [`Cells::offset`] for the short moves of a piece that is on a board.
    #[inline]
    pub(crate) const fn moved(self, x: i8, y: i8) -> Self {
        self.at(self.x().wrapping_add(x), self.y().wrapping_add(y))
    }

    /// `to`, moved as far as these cells lie from `from`.
    #[inline]
    pub(crate) const fn pivoted(self, from: Self, to: Self) -> Self {
        // With 128 added to x and y, neither byte is negative, so both are summed in one word.
        const BIAS: u32 = 0x8080;
        let (place, from) = ((self.frame ^ BIAS) & 0xffff, (from.frame ^ BIAS) & 0xffff);
        Self { frame: ((to.frame ^ BIAS) + place - from) ^ BIAS, ..to }
    }
}

impl IntoIterator for Cells {
    type Item = (i32, i32);
    type IntoIter = core::array::IntoIter<(i32, i32), 4>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.to_array().into_iter()
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_array().fmt(f)
    }
}

impl Ord for Cells {
    /// Orders them as their [`Cells::to_array`]s are ordered.
    fn cmp(&self, other: &Self) -> core::cmp::Ordering {
        self.to_array().cmp(&other.to_array())
    }
}

impl PartialOrd for Cells {
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
