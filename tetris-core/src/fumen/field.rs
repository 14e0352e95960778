//! Fumen's field, and how it numbers cells and pieces.

use crate::cells::Cells;
use crate::piece::Piece;
use crate::rules::Rules;
use crate::stack::Stack;
use crate::tile::Tile;

pub(super) const WIDTH: usize = 10;
pub(super) const HEIGHT: usize = 23;
/// The rows of the board, and the garbage row under the floor.
pub(super) const CELLS: usize = WIDTH * (HEIGHT + 1);

/// The pieces whose codes are 1 to 7. 0 is empty and 8 is garbage.
const PIECES: [Piece; 7] = [Piece::I, Piece::L, Piece::O, Piece::Z, Piece::T, Piece::J, Piece::S];
pub(super) const GARBAGE: u8 = 8;

// A page's flags, above its piece, rotation and place.
pub(super) const FLAG_UNIT: u32 = 8 * 4 * CELLS as u32;
pub(super) const RISE: u32 = 1;
pub(super) const MIRROR: u32 = 2;
pub(super) const COLOUR: u32 = 4;
pub(super) const COMMENT: u32 = 8;
pub(super) const NO_LOCK: u32 = 16;

/// A code for each cell, in reading order.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Field(pub(super) [u8; CELLS]);

#[inline]
fn code(tile: Tile) -> u8 {
    PIECES
        .iter()
        .position(|&piece| Some(piece) == tile.piece())
        .map_or(GARBAGE, |index| index as u8 + 1)
}

#[inline]
fn point(index: usize) -> (i32, i32) {
    ((index % WIDTH) as i32, HEIGHT as i32 - 1 - (index / WIDTH) as i32)
}

#[inline]
fn index((x, y): (i32, i32)) -> Option<usize> {
    ((x as usize) < WIDTH && (y as usize) < HEIGHT)
        .then(|| (HEIGHT - 1 - y as usize) * WIDTH + x as usize)
}

/// A piece's cells about its pivot. Rotations 0 to 3 face down, right, up and left, and those that
/// look alike share a pivot.
#[inline]
fn shape(piece: Piece, rotation: u32) -> Cells {
    static RULES: Rules = Rules::guideline();
    let (states, upright) = (RULES.states(piece), rotation % 2 == 1);
    match piece {
        Piece::O => states[0].offset(0, -1),
        Piece::I => states[if upright { 3 } else { 0 }],
        Piece::S => states[if upright { 3 } else { 2 }],
        Piece::Z => states[if upright { 1 } else { 2 }],
        _ => states[[2, 1, 0, 3][rotation as usize]],
    }
}

/// The piece in the low part of a page's number. Its cells may be off the field.
#[inline]
pub(super) fn read_piece(number: u32) -> Option<(Piece, Cells)> {
    let piece = *PIECES.get((number as usize % 8).checked_sub(1)?)?;
    let (x, y) = point(number as usize / 32 % CELLS);
    Some((piece, shape(piece, number / 8 % 4).offset(x, y)))
}

/// The reverse of [`read_piece`], if the cells are on the field and have the piece's shape.
#[inline]
pub(super) fn piece_number(piece: Piece, cells: Cells) -> Option<u32> {
    let rotation =
        [2, 1, 0, 3].into_iter().find(|&rotation| shape(piece, rotation).mask == cells.mask)?;
    let shape = shape(piece, rotation);
    let pivot = index((cells.left() - shape.left(), cells.bottom() - shape.bottom()))?;
    on_field(cells).then(|| u32::from(code(piece.into())) + 8 * rotation + 32 * pivot as u32)
}

#[inline]
pub(super) fn on_field(cells: Cells) -> bool {
    cells.into_iter().all(|cell| index(cell).is_some())
}

impl Field {
    pub(super) const EMPTY: Self = Self([0; CELLS]);

    /// The lowest 23 rows of a stack.
    #[inline]
    pub(super) fn of(stack: &Stack) -> Self {
        Self(core::array::from_fn(|index| {
            let (x, y) = point(index);
            stack.tile(x, y).map_or(0, code)
        }))
    }

    #[inline]
    pub(super) fn to_stack(&self) -> Stack {
        let mut stack = Stack::empty(WIDTH as u8, HEIGHT as u8);
        for (index, &code) in self.0.iter().enumerate().filter(|&(_, &code)| code > 0) {
            let (x, y) = point(index);
            stack.set(
                x,
                y,
                Some(
                    PIECES.get(usize::from(code) - 1).map_or(Tile::GARBAGE, |&piece| piece.into()),
                ),
            );
        }
        stack
    }

    /// What happens between a page that locks and the next.
    #[inline]
    pub(super) fn lock(&mut self, piece: Option<(Piece, Cells)>, flags: u32) {
        if let Some((piece, cells)) = piece {
            cells
                .into_iter()
                .filter_map(index)
                .for_each(|index| self.0[index] = code(piece.into()));
        }
        for start in (0..HEIGHT * WIDTH).step_by(WIDTH) {
            if !self.0[start..start + WIDTH].contains(&0) {
                self.0.copy_within(..start, WIDTH);
                self.0[..WIDTH].fill(0);
            }
        }
        if flags & RISE != 0 {
            self.0.copy_within(WIDTH.., 0);
            self.0[HEIGHT * WIDTH..].fill(0);
        }
        if flags & MIRROR != 0 {
            self.0.chunks_mut(WIDTH).take(HEIGHT).for_each(<[u8]>::reverse);
        }
    }
}
