//! Which cells are filled, as bits.

use core::fmt;

use crate::cells::Cells;
use crate::rows::Rows;

pub(crate) const MIN_SIZE: u8 = 4;
pub(crate) const MAX_WIDTH: u8 = 16;
pub(crate) const MAX_HEIGHT: u8 = 48;

/// One `u16` a row, with empty rows on top so that four can be read from any real one.
pub(crate) type RowBits = [u16; MAX_HEIGHT as usize + 4];

/// Which cells are filled, without their colours. [`Stack`](crate::Stack) adds those.
///
/// ```
/// use tetris_core::{Board, Cells};
///
/// let mut board = Board::new(4, 8)?;
/// let bar = Cells::new([(0, 0), (1, 0), (2, 0), (3, 0)]).unwrap();
/// assert!(board.out_of_bounds(bar.offset(1, 0)));
/// board.place(bar);
/// assert!(board.coincides(bar));
/// assert_eq!(board.destroy_lines().len(), 1);
/// # Ok::<(), tetris_core::BoardSizeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[doc(alias = "bitboard")]
pub struct Board {
    pub(crate) rows: RowBits,
    pub(crate) width: u8,
    pub(crate) height: u8,
    /// Every row from here up is empty, and the one below is not.
    pub(crate) top: u8,
}

/// What joining a piece changes: four rows from `y` up, and the stack's height.
#[derive(Clone, Copy)]
pub(crate) struct Join {
    y: usize,
    rows: u64,
    top: u8,
}

/// A board was asked for that is too small or too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardSizeError {
    width: i32,
    height: i32,
}

impl fmt::Display for BoardSizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height } = self;
        write!(f, "a board is 4 to 16 cells wide and 4 to 48 high, not {width} by {height}")
    }
}

impl core::error::Error for BoardSizeError {}

impl Board {
    /// An empty board, 4–16 wide and 4–48 high.
    pub fn new(width: i32, height: i32) -> Result<Self, BoardSizeError> {
        match (u8::try_from(width), u8::try_from(height)) {
            (Ok(width @ MIN_SIZE..=MAX_WIDTH), Ok(height @ MIN_SIZE..=MAX_HEIGHT)) => {
                Ok(Self::empty(width, height))
            }
            _ => Err(BoardSizeError { width, height }),
        }
    }

    #[inline]
    pub(crate) const fn empty(width: u8, height: u8) -> Self {
        Self { rows: [0; _], width, height, top: 0 }
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> i32 {
        self.width.into()
    }

    /// The number of rows, hidden ones included.
    #[inline]
    pub fn height(&self) -> i32 {
        self.height.into()
    }

    /// The number of rows from the floor up to the highest filled cell; 0 when empty.
    #[inline]
    pub fn stack_height(&self) -> i32 {
        self.top.into()
    }

    /// Each column's height, from the left: the rows from the floor up to its highest filled cell.
    ///
    /// ```
    /// let stack: tetris_core::Stack = "G...\n.GG.".parse()?;
    /// assert!(stack.board().column_heights().eq([2, 1, 1, 0]));
    /// assert_eq!(stack.board().holes(), 1);
    /// # Ok::<(), tetris_core::ParseStackError>(())
    /// ```
    pub fn column_heights(&self) -> impl ExactSizeIterator<Item = i32> + use<> {
        let (mut heights, mut seen) = ([0u8; MAX_WIDTH as usize], 0);
        for y in (0..self.top).rev() {
            let mut tops = self.rows[usize::from(y)] & !seen;
            seen |= tops;
            while tops != 0 {
                heights[tops.trailing_zeros() as usize] = y + 1;
                tops &= tops - 1;
            }
        }
        heights.into_iter().take(self.width.into()).map(i32::from)
    }

    /// How many empty cells have a filled cell somewhere above them.
    pub fn holes(&self) -> u32 {
        let (mut covered, mut holes) = (0, 0);
        for row in self.rows[..self.top.into()].iter().rev() {
            holes += (covered & !row).count_ones();
            covered |= row;
        }
        holes
    }

    /// Row `y` as bits, with bit x set where (x, y) is filled. Rows off the board are empty.
    #[inline]
    pub fn row(&self, y: i32) -> u32 {
        self.rows.get(y as usize).map_or(0, |&row| row.into())
    }

    /// Whether (x, y) is on the board and filled.
    #[inline]
    pub fn is_filled(&self, x: i32, y: i32) -> bool {
        self.contains(x, y) && self.row(y) >> x & 1 == 1
    }

    /// Whether any of the cells is beyond a wall, the floor or the top row.
    #[inline]
    pub fn out_of_bounds(&self, cells: Cells) -> bool {
        // A negative coordinate reads as a large one.
        cells.x() as u8 > self.width - cells.columns()
            || cells.y() as u8 > self.height - cells.rows()
    }

    /// Whether any of the cells is already filled, so that a piece there would overlap the stack.
    #[inline]
    #[doc(alias("collides", "overlaps"))]
    pub fn coincides(&self, cells: Cells) -> bool {
        if self.out_of_bounds(cells) {
            return self.coincides_in_part(cells);
        }
        self.coincides_in_bounds(cells)
    }

    #[inline]
    fn coincides_in_bounds(&self, cells: Cells) -> bool {
        self.four_rows((cells.y() as u8).into()) & cells.mask << cells.x() != 0
    }

    #[cold]
    fn coincides_in_part(&self, cells: Cells) -> bool {
        cells.into_iter().any(|(x, y)| self.is_filled(x, y))
    }

    /// Whether a piece can be here: it is neither out of bounds nor coincides with the stack.
    #[inline]
    pub fn fits(&self, cells: Cells) -> bool {
        !self.out_of_bounds(cells) && !self.coincides_in_bounds(cells)
    }

    /// Fills those of the cells that are on the board.
    pub fn place(&mut self, cells: Cells) {
        cells.into_iter().for_each(|(x, y)| self.set(x, y, true));
    }

    /// [`Board::place`] for cells that are in bounds. Returns whether they complete a row.
    #[inline(always)]
    pub(crate) fn join(&mut self, cells: Cells) -> bool {
        let join = self.joined(cells);
        self.apply(join);
        self.has_full_row(join.rows)
    }

    /// What [`Board::join`] would do, if the cells are between the walls, complete no row and leave the stack
    /// lower than `low`, which is at most the board's height.
    #[inline(always)]
    pub(crate) fn quiet_join(&self, cells: Cells, low: u8) -> Option<Join> {
        // A negative coordinate reads as a large one.
        let right = u32::from(cells.x() as u8) + u32::from(cells.columns());
        let top = u32::from(cells.y() as u8) + u32::from(cells.rows());
        if right > self.width.into() || top.max(self.top.into()) >= low.into() {
            return None;
        }
        Some(self.joined(cells)).filter(|join| !self.has_full_row(join.rows))
    }

    #[inline]
    fn joined(&self, cells: Cells) -> Join {
        let y = usize::from(cells.y() as u8);
        let top = u32::from(cells.y() as u8) + u32::from(cells.rows());
        Join {
            y,
            rows: self.four_rows(y) | cells.mask << cells.x(),
            top: top.max(self.top.into()) as u8,
        }
    }

    /// What takes back a join that was applied to a copy of this board.
    #[inline]
    pub(crate) fn undoing(&self, Join { y, .. }: Join) -> Join {
        Join { y, rows: self.four_rows(y), top: self.top }
    }

    #[inline]
    pub(crate) fn apply(&mut self, Join { y, rows, top }: Join) {
        self.rows[y..y + 4].copy_from_slice(&[
            rows as u16,
            (rows >> 16) as u16,
            (rows >> 32) as u16,
            (rows >> 48) as u16,
        ]);
        self.top = top;
    }

    #[inline]
    fn has_full_row(&self, four_rows: u64) -> bool {
        has_empty_row(four_rows ^ self.four_full_rows())
    }

    /// Fills or empties one cell. A cell off the board is left alone.
    pub fn set(&mut self, x: i32, y: i32, filled: bool) {
        if self.contains(x, y) {
            let row = &mut self.rows[y as usize];
            *row = *row & !(1 << x) | u16::from(filled) << x;
            self.lower_top_from(self.top.max(y as u8 + 1));
        }
    }

    /// The rows that are full. A game has some only under [`Rules::keep_full_rows`](crate::Rules::keep_full_rows).
    pub fn full_rows(&self) -> Rows {
        let rows = self.rows[..self.top.into()].iter();
        Rows(rows.rfold(0, |full, &row| full << 1 | u64::from(row == self.full_row())))
    }

    /// Destroys every full row and moves the rows above down. Returns where the full rows were.
    pub fn destroy_lines(&mut self) -> Rows {
        let (full, top) = (self.full_row(), usize::from(self.top));
        // The rows under the first full one stay where they are.
        let first = self.rows[..top].iter().position(|&row| row == full).unwrap_or(top);
        let (mut destroyed, mut kept) = (0, first);
        for y in first..top {
            let row = core::mem::take(&mut self.rows[y]);
            self.rows[kept] = if row == full { 0 } else { row };
            destroyed |= u64::from(row == full) << y;
            kept += usize::from(row != full);
        }
        self.lower_top_from(kept as u8);
        Rows(destroyed)
    }

    /// Where a straight drop takes these cells. Those that are out of bounds stay where they are.
    ///
    /// ```
    /// use tetris_core::{Board, Cells};
    ///
    /// let bar = Cells::new([(0, 0), (1, 0), (2, 0), (3, 0)]).unwrap();
    /// assert_eq!(Board::new(10, 20)?.dropped(bar.offset(0, 7)), bar);
    /// # Ok::<(), tetris_core::BoardSizeError>(())
    /// ```
    #[inline]
    pub fn dropped(&self, cells: Cells) -> Cells {
        if self.out_of_bounds(cells) {
            cells
        } else {
            cells.moved(0, -(self.drop_distance(cells) as i8))
        }
    }

    /// How many rows cells that are in bounds can fall.
    #[inline]
    pub(crate) fn drop_distance(&self, cells: Cells) -> u8 {
        let mask = cells.mask << cells.x();
        let start = usize::from(self.top.min(cells.y() as u8));
        let blocked = (0..start).rev().find(|&y| self.four_rows(y) & mask != 0);
        cells.y() as u8 - blocked.map_or(0, |y| y as u8 + 1)
    }

    /// Whether cells that are in bounds rest on the floor or the stack.
    #[inline]
    pub(crate) fn supports(&self, cells: Cells) -> bool {
        let y = cells.y() as u8;
        y <= self.top
            && (y == 0 || self.four_rows(usize::from(y) - 1) & cells.mask << cells.x() != 0)
    }

    /// Whether the cells are in bounds and clear of the stack by a row, so that they fit and are in
    /// the air. Most moves are made here, and need no look at the rows.
    #[inline]
    pub(crate) fn is_open_air(&self, cells: Cells) -> bool {
        cells.y() > self.top as i8 && !self.out_of_bounds(cells)
    }

    /// [`Board::is_open_air`] for cells that are in bounds, once they are shifted by `columns`.
    #[inline]
    pub(crate) fn has_open_air_beside(&self, cells: Cells, columns: i8) -> bool {
        cells.y() > self.top as i8 && (cells.x() + columns) as u8 <= self.width - cells.columns()
    }

    /// Pushes up rows from the floor, full but for the bits of `holes`. Returns whether every cell stayed on the board.
    pub(crate) fn raise(&mut self, rows: u8, holes: u16) -> bool {
        let stayed = rows <= self.height - self.top;
        let (rows, height) = (usize::from(rows.min(self.height)), usize::from(self.height));
        let garbage = self.full_row() & !holes;
        self.rows.copy_within(..height - rows, rows);
        self.rows[..rows].fill(garbage);
        self.lower_top_from(self.height);
        stayed
    }

    /// Empties every row from `y` up.
    pub(crate) fn cut_at(&mut self, y: u8) {
        self.rows[usize::from(y)..].fill(0);
        self.lower_top_from(self.top);
    }

    #[inline]
    pub(crate) fn full_row(&self) -> u16 {
        u16::MAX >> (16 - self.width)
    }

    /// Four full rows, as [`Board::four_rows`] would give them.
    #[inline]
    fn four_full_rows(&self) -> u64 {
        const BY_WIDTH: [u64; 32] = {
            let (mut rows, mut width) = ([0; 32], 0);
            while width <= MAX_WIDTH as usize {
                rows[width] = ((1 << width) - 1) * ONES;
                width += 1;
            }
            rows
        };
        BY_WIDTH[usize::from(self.width % 32)]
    }

    #[inline]
    pub(crate) fn contains(&self, x: i32, y: i32) -> bool {
        (x as u32) < self.width.into() && (y as u32) < self.height.into()
    }

    /// Rows `y` to `y + 3`, laid out as a [`Cells`] mask. This compiles to one load.
    #[inline]
    pub(crate) fn four_rows(&self, y: usize) -> u64 {
        let rows = &self.rows[y..y + 4];
        let row = |index: usize| u64::from(rows[index]) << (16 * index);
        row(0) | row(1) | row(2) | row(3)
    }

    fn lower_top_from(&mut self, top: u8) {
        self.top = top;
        while self.top > 0 && self.rows[usize::from(self.top) - 1] == 0 {
            self.top -= 1;
        }
    }
}

/// A 1 in each of four rows of 16 bits.
const ONES: u64 = 0x0001_0001_0001_0001;

/// Whether any of four rows of 16 bits is zero. This is the "has a zero byte" trick.
///
/// Take 1 from each row. A row of 0x0000 becomes 0xffff, so its top bit turns on. A row of 0x0010
/// becomes 0x000f, and its top bit stays off. `& !rows` leaves out top bits that were on before.
#[inline]
fn has_empty_row(rows: u64) -> bool {
    rows.wrapping_sub(ONES) & !rows & ONES << 15 != 0
}

impl fmt::Display for Board {
    /// Writes a line of `#` and `.` for each row, from the highest that holds a cell down to the floor.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in (0..self.stack_height()).rev() {
            (0..self.width())
                .try_for_each(|x| f.write_str(if self.is_filled(x, y) { "#" } else { "." }))?;
            f.write_str("\n")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board {} x {}\n{self}", self.width, self.height)
    }
}
