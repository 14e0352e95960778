//! Where one kind of piece fits on a board, and how sets of its places shift and turn.

use super::group::{Places, each, place_of};
use crate::action::Turn;
use crate::board::{Board, MAX_HEIGHT};
use crate::piece::Piece;
use crate::placement::{ActivePiece, LastMove};
use crate::rules::Rules;

pub(super) const ROWS: usize = MAX_HEIGHT as usize;

/// Column 0 of each state.
const LEFT_EDGE: Places = 0x0001_0001_0001_0001;

pub(super) struct Field<'a> {
    pub(super) rules: &'a Rules,
    pub(super) board: &'a Board,
    pub(super) piece: Piece,
    fits: [Places; ROWS],
}

impl<'a> Field<'a> {
    pub(super) fn new(rules: &'a Rules, board: &'a Board, piece: Piece) -> Self {
        let mut fits = [0; ROWS];
        for (state, shape) in rules.states(piece).iter().enumerate() {
            let inside = board.full_row() >> (shape.columns() - 1);
            let rows = usize::from(board.height - shape.rows()) + 1;
            let (low, high) = fits[..rows].split_at_mut(rows.min(board.top.into()));
            let bits = shape.bits();
            for (y, fits) in low.iter_mut().enumerate() {
                let stack = board.four_rows(y);
                let blocked = bits.iter().fold(0, |blocked, bit| blocked | stack >> bit);
                *fits |= u64::from(inside & !blocked as u16) << (16 * state);
            }
            high.iter_mut().for_each(|fits| *fits |= u64::from(inside) << (16 * state));
        }
        Self { rules, board, piece, fits }
    }

    #[inline]
    pub(super) fn fits(&self, y: i8) -> Places {
        self.fits.get(y as usize).copied().unwrap_or(0)
    }

    /// Those of the places from which the piece cannot fall.
    #[inline]
    pub(super) fn grounded(&self, y: i8, places: Places) -> Places {
        places & !self.fits(y - 1)
    }

    /// The piece at a single place.
    #[inline]
    pub(super) fn piece_at(&self, y: i8, place: Places) -> ActivePiece {
        piece_at(self.rules, self.piece, y, place)
    }

    /// Where a shift either way leads.
    #[inline]
    pub(super) fn shifted(&self, y: i8, places: Places) -> Places {
        ((places & !LEFT_EDGE) >> 1 | (places << 1 & !LEFT_EDGE)) & self.fits(y)
    }

    /// Gives each row and set of places that a turn leads to.
    #[inline]
    pub(super) fn turn(
        &self,
        turn: Turn,
        y: i8,
        places: Places,
        mut give: impl FnMut(i8, Places, LastMove),
    ) {
        let shapes = self.rules.shapes(self.piece);
        let mut left = places;
        while left != 0 {
            let from = left.trailing_zeros() as u8 / 16;
            let columns = left >> (16 * from) & 0xffff;
            left &= !(0xffff << (16 * from));

            let (to, (right, up)) = shapes.turn(turn, from);
            let room = self.fits(y + up) >> (16 * to) & 0xffff;
            let in_place = columns & slid(room, -right);
            if in_place != 0 {
                give(y + up, slid(in_place, right) << (16 * to), LastMove::Turn);
            }
            if shapes.kicks(turn, from).len() == 0 {
                continue;
            }
            for place in each((columns ^ in_place) << (16 * from)) {
                if let Some(kicked) = self.piece_at(y, place).turned(self.rules, self.board, turn) {
                    give(kicked.piece.cells().y(), place_of(kicked.piece), kicked.last_move);
                }
            }
        }
    }
}

#[inline]
pub(super) fn piece_at(rules: &Rules, piece: Piece, y: i8, place: Places) -> ActivePiece {
    let bit = place.trailing_zeros() as u8;
    ActivePiece::new(piece, bit / 16, rules.shapes(piece).state(bit / 16).at((bit % 16) as i8, y))
}

/// One state's columns, moved to the right.
#[inline]
fn slid(columns: u64, right: i8) -> u64 {
    columns << 32 >> (32 - right)
}
