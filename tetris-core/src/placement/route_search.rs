//! What the searches for a route share: the moves of one piece, their goal, and a number for each place.

use super::active::{ActivePiece, LastMove};
use crate::action::{Action, Effect};
use crate::board::{Board, MAX_HEIGHT, MAX_WIDTH};
use crate::cells::Cells;
use crate::piece::Piece;
use crate::rules::Rules;
use crate::spin::Spin;

/// How many nodes a search can visit: each of four states, at each cell of the largest board.
pub(super) const NODES: usize = 4 * MAX_WIDTH as usize * MAX_HEIGHT as usize;

pub(super) type Step = (ActivePiece, LastMove);

pub(super) struct Finder<'a> {
    pub(super) rules: &'a Rules,
    pub(super) board: &'a Board,
    pub(super) goal: Cells,
    /// The spin with which the piece must lock, or `None` if any will do.
    pub(super) spin: Option<Spin>,
}

impl Finder<'_> {
    #[inline]
    pub(super) fn step(&self, piece: ActivePiece, action: Action) -> Option<Step> {
        let shift = |x, y| piece.shifted(self.board, x, y).map(|piece| (piece, LastMove::Other));
        match action.effect() {
            Effect::Shift(columns) => shift(columns, 0),
            Effect::SoftDrop => shift(0, -1),
            Effect::Turn(turn) => {
                piece.turned(self.rules, self.board, turn).map(|to| (to.piece, to.last_move))
            }
            Effect::HardDrop | Effect::Hold => None,
        }
    }

    /// Whether a drop from here locks on the goal, with its spin.
    #[inline]
    pub(super) fn arrives(&self, (piece, last_move): Step) -> bool {
        if (piece.cells().mask, piece.cells().x()) != (self.goal.mask, self.goal.x()) {
            return false;
        }
        let spin = if piece.cells() == self.goal {
            piece.spin(self.rules, self.board, last_move)
        } else {
            Spin::None
        };
        self.spin.is_none_or(|wanted| spin == wanted)
            && piece.dropped(self.board).cells() == self.goal
    }

    /// The piece at a [`node`].
    #[inline]
    pub(super) fn piece_at(&self, piece: Piece, node: u16) -> ActivePiece {
        let (state, x, y) = ((node % 4) as u8, (node / 4 % 16) as i8, (node / 64) as i8);
        ActivePiece::new(piece, state, self.rules.shapes(piece).state(state).at(x, y))
    }
}

/// The state and place of a piece that is on a board, as a number below [`NODES`].
#[inline]
pub(super) fn node(piece: ActivePiece) -> u16 {
    ((piece.cells().y() as u16 * 16 + piece.cells().x() as u16) * 4) + u16::from(piece.facing())
}
