//! A board with its colours, and its text form.

use core::fmt::{self, Write};
use core::str::FromStr;

use crate::board::{Board, BoardSizeError, MAX_HEIGHT, MAX_WIDTH, MIN_SIZE, Rows};
use crate::cells::Cells;
use crate::piece::Piece;

/// What fills a cell: part of a piece, or garbage. A frontend picks a colour for each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile(Option<Piece>);

impl Tile {
    /// A cell of garbage.
    pub const GARBAGE: Self = Self(None);

    /// The piece that left this cell, or `None` for garbage.
    pub fn piece(self) -> Option<Piece> {
        self.0
    }

    /// The piece's letter, or `G` for garbage.
    pub fn letter(self) -> char {
        self.0.map_or('G', Piece::letter)
    }

    /// Four bits, never all zero.
    #[inline]
    fn code(self) -> u64 {
        self.0.map_or(8, |piece| piece.index() as u64 + 1)
    }
}

impl From<Piece> for Tile {
    #[inline]
    fn from(piece: Piece) -> Self {
        Self(Some(piece))
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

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
    pub(crate) board: Board,
    pub(crate) tiles: Tiles,
}

/// A [`Tile::code`] for each cell, or zero where the board is empty. Three spare rows let a piece
/// always paint four.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Tiles(pub(crate) [u64; MAX_HEIGHT as usize + 3]);

impl Tiles {
    /// Follows [`Board::place`], for empty cells in bounds.
    #[inline]
    pub(crate) fn paint(&mut self, cells: Cells, piece: Piece) {
        // Each row's four bits move to the bottoms of four nibbles.
        let mask = cells.mask;
        let nibbles = (mask | mask << 3 | mask << 6 | mask << 9) & 0x1111_1111_1111_1111;
        let codes = nibbles * Tile::from(piece).code();
        for (index, row) in self.0[cells.y() as usize..][..4].iter_mut().enumerate() {
            *row |= (codes >> (16 * index) & 0xffff) << (4 * cells.x());
        }
    }

    /// Follows [`Board::cut_at`].
    pub(crate) fn cut_at(&mut self, y: u8) {
        self.0[usize::from(y)..].fill(0);
    }

    /// Follows [`Board::destroy_lines`], on a stack no higher than `top`.
    pub(crate) fn destroy(&mut self, rows: Rows, top: u8) {
        let first = rows.0.trailing_zeros() as usize;
        let mut kept = first;
        for y in first..usize::from(top) {
            let row = core::mem::take(&mut self.0[y]);
            if !rows.contains(y as i32) {
                self.0[kept] = row;
                kept += 1;
            }
        }
    }
}

impl Stack {
    /// An empty stack, 4–16 wide and 4–48 high.
    pub fn new(width: i32, height: i32) -> Result<Self, BoardSizeError> {
        Board::new(width, height).map(|board| Self::empty(board.width, board.height))
    }

    #[inline]
    pub(crate) const fn empty(width: u8, height: u8) -> Self {
        Self { board: Board::empty(width, height), tiles: Tiles([0; _]) }
    }

    /// Which cells are filled, and the size.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What fills (x, y), or `None` if it is empty or off the board.
    pub fn tile(&self, x: i32, y: i32) -> Option<Tile> {
        self.board.is_filled(x, y).then(|| {
            let code = self.tiles.0[y as usize] >> (4 * x) & 15;
            Tile(Piece::ALL.get(code as usize - 1).copied())
        })
    }

    /// Fills or empties one cell. A cell off the board is left alone.
    pub fn set(&mut self, x: i32, y: i32, tile: Option<Tile>) {
        if self.board.contains(x, y) {
            self.board.set(x, y, tile.is_some());
            let row = &mut self.tiles.0[y as usize];
            *row = *row & !(15 << (4 * x)) | tile.map_or(0, Tile::code) << (4 * x);
        }
    }

    /// [`Board::destroy_lines`], with the rows above keeping their tiles.
    pub fn destroy_lines(&mut self) -> Rows {
        let top = self.board.top;
        let rows = self.board.destroy_lines();
        self.tiles.destroy(rows, top);
        rows
    }

    /// [`Board::raise`], with tiles.
    pub(crate) fn raise(&mut self, rows: u8, hole: u8) -> bool {
        let (width, height) = (self.board.width, usize::from(self.board.height));
        let full = (Tile::GARBAGE.code() * 0x1111_1111_1111_1111) >> (4 * (16 - width));
        let count = usize::from(rows).min(height);
        self.tiles.0.copy_within(..height - count, count);
        self.tiles.0[..count].fill(full & !(15 << (4 * hole)));
        self.board.raise(rows, hole)
    }
}

impl fmt::Display for Stack {
    /// Writes a line for each row, from the highest that holds a cell down to the floor.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in (0..self.board.stack_height()).rev() {
            for x in 0..self.board.width() {
                f.write_char(self.tile(x, y).map_or('.', Tile::letter))?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Debug for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Stack {} x {}\n{self}", self.board.width, self.board.height)
    }
}

/// Why text is not a [`Stack`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct ParseStackError {
    line: usize,
    problem: Problem,
}

impl ParseStackError {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Problem {
    #[error("{0:?} is not a cell; use . or _ for empty, IJLOSTZ for pieces, G, X or # for garbage")]
    Cell(char),
    #[error("the row has {0} cells, but a board is 4 to 16 wide")]
    Width(usize),
    #[error("the row has {found} cells, but the first row has {first}")]
    Ragged { found: usize, first: usize },
    #[error("a board has at most 48 rows")]
    Height,
}

impl FromStr for Stack {
    type Err = ParseStackError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rows = (1..).zip(text.trim_end().lines().map(str::trim));
        let rows = rows.skip_while(|(_, row)| row.is_empty());
        let Some((_, first)) = rows.clone().next() else {
            return Ok(Self::empty(10, MAX_HEIGHT));
        };
        let (first, count) = (first.chars().count(), rows.clone().count());
        let mut stack =
            Self::empty(first.clamp(MIN_SIZE.into(), MAX_WIDTH.into()) as u8, MAX_HEIGHT);
        for (index, (line, row)) in rows.enumerate() {
            let fail = |problem| Err(ParseStackError { line, problem });
            if index == MAX_HEIGHT.into() {
                return fail(Problem::Height);
            }
            for (x, letter) in (0..).zip(row.chars()) {
                let tile = match (letter.to_ascii_uppercase(), Piece::from_letter(letter)) {
                    (_, Some(piece)) => Some(piece.into()),
                    ('G' | 'X' | '#', _) => Some(Tile::GARBAGE),
                    ('.' | '_', _) => None,
                    _ => return fail(Problem::Cell(letter)),
                };
                stack.set(x, (count - 1 - index) as i32, tile);
            }
            match row.len() {
                found if found != first => return fail(Problem::Ragged { found, first }),
                found if found != stack.board.width.into() => return fail(Problem::Width(found)),
                _ => {}
            }
        }
        Ok(stack)
    }
}
