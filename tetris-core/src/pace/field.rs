//! Where one kind of piece fits on a board, and how sets of its places shift and turn.

use super::group::{Places, each};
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
    /// Whether a clockwise turn does all that the other quarter turn could.
    turns_alike: bool,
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
        let shapes = rules.shapes(piece);
        let turns_alike = rules.allows_turn(Turn::Cw)
            && shapes.states.len() <= 2
            && shapes.kicks[Turn::Cw as usize] == shapes.kicks[Turn::Ccw as usize];
        Self { rules, board, piece, fits, turns_alike }
    }

    /// The turns that are worth trying.
    #[inline]
    pub(super) fn turns(&self) -> impl Iterator<Item = Turn> {
        let is_new = |turn| turn != Turn::Ccw || !self.turns_alike;
        Turn::ALL.into_iter().filter(move |&turn| self.rules.allows_turn(turn) && is_new(turn))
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
            let mut columns = left >> (16 * from) & 0xffff;
            left &= !(0xffff << (16 * from));

            let ((to, (right, up)), kicks) = (shapes.turn(turn, from), shapes.kicks(turn, from));
            for attempt in 0..kicks.len() + 1 {
                let kick = kicks.attempt(attempt);
                let (right, y_after) = (right + kick.0, y + up + kick.1);
                let mut landed = slid(columns, right) & self.fits(y_after) >> (16 * to) & 0xffff;
                let sources = slid(landed, -right);
                columns ^= sources;
                if landed != 0 && attempt > 0 && shapes.survey.guards_centre {
                    let sources = self.able_to_turn(turn, y, sources << (16 * from));
                    landed = slid(sources >> (16 * from), right);
                }
                if landed != 0 {
                    let last_move = LastMove::of_turn(self.rules, turn, from, kicks, attempt);
                    give(y_after, landed << (16 * to), last_move);
                }
                if columns == 0 {
                    break;
                }
            }
        }
    }

    /// The centre-column rule is left to the code that turns one piece.
    #[inline(never)]
    fn able_to_turn(&self, turn: Turn, y: i8, places: Places) -> Places {
        let turned = |place| self.piece_at(y, place).turned(self.rules, self.board, turn);
        each(places).filter(|&place| turned(place).is_some()).sum()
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
