//! A stack as text, both ways.

use core::fmt::{self, Write};
use core::str::FromStr;

use crate::board::{MAX_HEIGHT, MAX_WIDTH, MIN_SIZE};
use crate::stack::Stack;
use crate::tile::Tile;

impl fmt::Display for Stack {
    /// Writes a line for each row, from the highest that holds a cell down to the floor.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in (0..self.board().stack_height()).rev() {
            for x in 0..self.board().width() {
                f.write_char(self.tile(x, y).map_or('.', Tile::letter))?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Debug for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Stack {} x {}\n{self}", self.board().width, self.board().height)
    }
}

/// Why text is not a [`Stack`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseStackError {
    line: usize,
    problem: Problem,
}

impl fmt::Display for ParseStackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, problem } = self;
        write!(f, "line {line}: {problem}")
    }
}

impl core::error::Error for ParseStackError {}

impl ParseStackError {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Problem {
    Cell(char),
    Width(usize),
    Ragged { found: usize, first: usize },
    Height,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(value) => write!(
                f,
                "{value:?} is not a cell; use . or _ for empty, IJLOSTZ for pieces, G, X or # for garbage"
            ),
            Self::Width(value) => {
                write!(f, "the row has {value} cells, but a board is 4 to 16 wide")
            }
            Self::Ragged { found, first } => {
                write!(f, "the row has {found} cells, but the first row has {first}")
            }
            Self::Height => write!(f, "a board has at most 48 rows"),
        }
    }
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
            if index == usize::from(MAX_HEIGHT) {
                return fail(Problem::Height);
            }
            for (x, letter) in (0..).zip(row.chars()) {
                let tile = match letter {
                    '.' | '_' => None,
                    'X' | 'x' | '#' => Some(Tile::GARBAGE),
                    _ => Some(
                        Tile::from_letter(letter)
                            .ok_or(ParseStackError { line, problem: Problem::Cell(letter) })?,
                    ),
                };
                stack.set(x, (count - 1 - index) as i32, tile);
            }
            match row.len() {
                found if found != first => return fail(Problem::Ragged { found, first }),
                found if found != usize::from(stack.board().width) => {
                    return fail(Problem::Width(found));
                }
                _ => {}
            }
        }
        Ok(stack)
    }
}
