//! A board with its colours.

use crate::board::{Board, BoardSizeError, MAX_HEIGHT};
use crate::cells::Cells;
use crate::checksum::Checksum;
use crate::piece::Piece;
use crate::rows::Rows;
use crate::tile::Tile;

/// The locked cells, with the [`Tile`] in each.
///
/// Its text is rows from top to bottom, resting on the floor. `.` or `_` is empty, a piece's letter
/// in either case is that piece, and `G`, `X` or `#` is garbage. Parsing makes a stack as wide as
/// the rows and 48 high; text with no rows gives an empty stack 10 wide.
///
/// ```
/// use tetris_core::{Piece, Stack};
///
/// let stack: Stack = "t...\n##_#".parse()?;
/// assert_eq!(stack.tile(0, 1), Some(Piece::T.into()));
/// assert_eq!(stack.to_string(), "T...\nGG.G\n");
/// # Ok::<(), tetris_core::ParseStackError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Stack {
    // Only this file changes either field, and it always changes both.
    board: Board,
    /// For each row, four bits a cell: its [`Tile::code`], or 0 where the board is empty. Three spare
    /// rows on top let a piece always write four rows.
    tiles: [u64; MAX_HEIGHT as usize + 3],
}

/// A 1 in each cell of a row of tiles.
const EACH_CELL: u64 = 0x1111_1111_1111_1111;

impl Stack {
    /// An empty stack, 4–16 wide and 4–48 high.
    pub fn new(width: i32, height: i32) -> Result<Self, BoardSizeError> {
        Board::new(width, height).map(|board| Self::empty(board.width, board.height))
    }

    #[inline]
    pub(crate) const fn empty(width: u8, height: u8) -> Self {
        Self { board: Board::empty(width, height), tiles: [0; _] }
    }

    /// Which cells are filled, and the size.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What fills (x, y), or `None` if it is empty or off the board.
    pub fn tile(&self, x: i32, y: i32) -> Option<Tile> {
        self.board
            .contains(x, y)
            .then(|| self.tiles[y as usize] >> (4 * x) & 15)
            .and_then(Tile::of_code)
    }

    /// Fills or empties one cell. A cell off the board is left alone.
    pub fn set(&mut self, x: i32, y: i32, tile: Option<Tile>) {
        if self.board.contains(x, y) {
            self.board.set(x, y, tile.is_some());
            let row = &mut self.tiles[y as usize];
            *row = *row & !(15 << (4 * x)) | tile.map_or(0, Tile::code) << (4 * x);
        }
    }

    /// [`Board::destroy_lines`], with the rows above keeping their tiles.
    pub fn destroy_lines(&mut self) -> Rows {
        let top = usize::from(self.board.top);
        let rows = self.board.destroy_lines();
        let first = rows.0.trailing_zeros() as usize;
        let mut kept = first;
        for y in first..top {
            let row = core::mem::take(&mut self.tiles[y]);
            if !rows.contains(y as i32) {
                self.tiles[kept] = row;
                kept += 1;
            }
        }
        rows
    }

    /// [`Board::join`], with the piece's tiles.
    #[inline(always)]
    pub(crate) fn join(&mut self, cells: Cells, piece: Piece) -> bool {
        // Spread each row's four bits out to one for each cell of tiles: 0b0111 becomes 0x0111.
        let mask = cells.mask;
        let spread = (mask | mask << 3 | mask << 6 | mask << 9) & EACH_CELL;
        let codes = spread * Tile::from(piece).code();
        for (index, row) in self.tiles[usize::from(cells.y() as u8)..][..4].iter_mut().enumerate() {
            *row |= (codes >> (16 * index) & 0xffff) << (4 * cells.x());
        }
        self.board.join(cells)
    }

    /// [`Board::cut_at`], with tiles.
    pub(crate) fn cut_at(&mut self, y: u8) {
        if self.board.top > y {
            self.tiles[usize::from(y)..].fill(0);
            self.board.cut_at(y);
        }
    }

    /// [`Board::raise`], with tiles.
    pub(crate) fn raise(&mut self, rows: u8, hole: u8) -> bool {
        let (width, height) = (self.board.width, usize::from(self.board.height));
        let full = (Tile::GARBAGE.code() * EACH_CELL) >> (4 * (16 - width));
        let count = usize::from(rows).min(height);
        self.tiles.copy_within(..height - count, count);
        self.tiles[..count].fill(full & !(15 << (4 * hole)));
        self.board.raise(rows, hole)
    }

    /// The same cells on a board of another height, which must hold them.
    pub(crate) fn with_height(mut self, height: u8) -> Self {
        self.board.height = height;
        self
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let Self { board, tiles } = self;
        sum.add([board.width.into(), board.height.into(), board.top.into()]);
        sum.add(tiles[..board.top.into()].iter().copied());
    }
}
