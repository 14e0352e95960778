//! The rows to clear, and a number for each of their empty cells.

use tetris_core::Board;

use super::error::{MAX_HEIGHT, MAX_PIECES, SolveError};
use super::part::Part;

/// Empty cells, as bits. They are numbered up each column, from the left.
pub(super) type CellSet = u64;
/// Rows of the field, as bits. A row keeps its number when those below it are cleared.
pub(super) type RowSet = u32;

#[derive(Clone, Debug)]
pub(super) struct Field {
    /// The board without its full rows.
    pub(super) board: Board,
    pub(super) height: i32,
    /// Where each empty cell is.
    pub(super) places: Vec<(i32, i32)>,
    /// The empty cells of each row, and of each column.
    pub(super) rows: Vec<CellSet>,
    pub(super) columns: Vec<CellSet>,
    /// The empty cells that are directly over another.
    over_empty: CellSet,
}

impl Field {
    pub(super) fn new(board: &Board, height: i32) -> Result<Self, SolveError> {
        if !(1..=MAX_HEIGHT).contains(&height) {
            return Err(SolveError::Height);
        }
        if board.stack_height() > height {
            return Err(SolveError::TallStack { stack: board.stack_height(), height });
        }
        let mut board = *board;
        let height = height - board.destroy_lines().len() as i32;
        let all = (0..board.width()).flat_map(|x| (0..height).map(move |y| (x, y)));
        let places: Vec<_> = all.filter(|&(x, y)| !board.is_filled(x, y)).collect();
        if !places.len().is_multiple_of(4) || !(1..=MAX_PIECES).contains(&(places.len() / 4)) {
            return Err(SolveError::EmptyCells { cells: places.len() });
        }
        let (mut rows, mut columns) = (vec![0; height as usize], vec![0; board.width() as usize]);
        let mut over_empty = 0;
        for (index, &(x, y)) in places.iter().enumerate() {
            rows[y as usize] |= 1 << index;
            columns[x as usize] |= 1 << index;
            over_empty |= CellSet::from(y > 0 && !board.is_filled(x, y - 1)) << index;
        }
        Ok(Self { board, height, places, rows, columns, over_empty })
    }

    /// How many pieces fill it.
    pub(super) fn pieces(&self) -> usize {
        self.places.len() / 4
    }

    pub(super) fn all_cells(&self) -> CellSet {
        CellSet::MAX >> (64 - self.places.len())
    }

    /// The cell's bit, or 0 if it was filled from the start.
    pub(super) fn cell(&self, x: i32, y: i32) -> CellSet {
        self.columns[x as usize] & self.rows[y as usize]
    }

    /// The empty cells that are directly under these.
    pub(super) fn cells_under(&self, cells: CellSet) -> CellSet {
        (cells & self.over_empty) >> 1
    }
}

/// The field at some point of a solution.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// The cells that pieces have filled, in cleared rows too.
    pub(super) filled: CellSet,
    pub(super) cleared: RowSet,
    pub(super) cleared_cells: CellSet,
}

impl Progress {
    /// After a piece has filled this part.
    pub(super) fn with(mut self, field: &Field, part: &Part) -> Self {
        self.filled |= part.cells;
        for y in set_bits(part.rows.into()) {
            if field.rows[y] & !self.filled == 0 {
                self.cleared |= 1 << y;
                self.cleared_cells |= field.rows[y];
            }
        }
        self
    }

    /// Where a row of the field is on the board now.
    pub(super) fn row_now(self, y: i32) -> i32 {
        y - (self.cleared & ((1 << y) - 1)).count_ones() as i32
    }
}

/// The bits that are set, lowest first.
pub(super) fn set_bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
