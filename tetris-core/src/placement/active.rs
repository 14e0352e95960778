//! A piece in play, and how it enters, shifts, turns and spins.

use crate::board::Board;
use crate::cells::Cells;
use crate::piece::{Piece, Spin, Turn};
use crate::rules::randomizer::Dealt;
use crate::rules::shapes::t_centre;
use crate::rules::{BlockOut, Rules};

/// A piece, in one of its states, at a place on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActivePiece {
    pub(crate) cells: Cells,
    pub(crate) piece: Piece,
    pub(crate) state: u8,
}

/// The last successful movement, as far as T-spins care.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LastMove {
    Other,
    Turn,
    LastKick,
}

/// A turn that succeeded.
#[derive(Clone, Copy)]
pub(crate) struct Turned {
    pub(crate) piece: ActivePiece,
    pub(crate) kick: (i8, i8),
    pub(crate) last_move: LastMove,
}

impl ActivePiece {
    /// Which piece it is.
    #[inline]
    pub fn piece(self) -> Piece {
        self.piece
    }

    /// Its index in [`Rules::states`].
    #[inline]
    pub fn state(self) -> usize {
        self.state.into()
    }

    /// The cells that it covers.
    #[inline]
    pub fn cells(self) -> Cells {
        self.cells
    }

    /// The piece at its entry, whatever the board holds.
    #[inline]
    pub(crate) fn at_entry(rules: &Rules, dealt: Dealt) -> Self {
        let (piece, state) = (dealt.piece(), dealt.state());
        Self { cells: rules.shapes(piece).entry(state), piece, state }
    }

    /// The piece once it has entered, or `None` if it is blocked out.
    #[inline]
    pub(crate) fn enter(rules: &Rules, board: &Board, dealt: Dealt) -> Option<Self> {
        let piece = Self::at_entry(rules, dealt);
        if piece.cells.y as u8 > board.top && !board.out_of_bounds(piece.cells) {
            return Some(piece.moved(0, -i8::from(rules.entry_drop)));
        }
        piece.enter_near_stack(rules, board)
    }

    fn enter_near_stack(self, rules: &Rules, board: &Board) -> Option<Self> {
        let blocked = rules.block_out == BlockOut::Entry && board.coincides(self.cells);
        if blocked || board.out_of_bounds(self.cells) {
            return None;
        }
        Some(self.shifted(board, 0, -i8::from(rules.entry_drop)).unwrap_or(self))
    }

    #[inline]
    pub(crate) fn moved(self, x: i8, y: i8) -> Self {
        Self { cells: self.cells.moved(x, y), ..self }
    }

    #[inline]
    pub(crate) fn shifted(self, board: &Board, x: i8, y: i8) -> Option<Self> {
        Some(self.moved(x, y)).filter(|moved| board.fits(moved.cells))
    }

    /// The piece once it has fallen all the way.
    #[inline]
    pub(crate) fn dropped(self, board: &Board) -> Self {
        self.moved(0, -(board.drop_distance(self.cells) as i8))
    }

    /// Takes the first of (0, 0) and the kicks that is neither out of bounds nor coincides.
    #[inline]
    pub(crate) fn turned(self, rules: &Rules, board: &Board, turn: Turn) -> Option<Turned> {
        if !rules.allows_turn(turn) {
            return None;
        }
        let shapes = rules.shapes(self.piece);
        let (state, (x, y)) = shapes.turn(turn, self.state);
        let cells = shapes.state(state).at(self.cells.x, self.cells.y).moved(x, y);
        let piece = Self { cells, state, ..self };
        if board.fits(cells) {
            return Some(Turned { piece, kick: (0, 0), last_move: LastMove::Turn });
        }
        let kicks = shapes.kicks(turn, self.state);
        (1..kicks.len() + 1).find_map(|attempt| {
            let kick = kicks.attempt(attempt);
            let last_move =
                if attempt == kicks.len() { LastMove::LastKick } else { LastMove::Turn };
            Some(Turned { piece: piece.shifted(board, kick.0, kick.1)?, kick, last_move })
        })
    }

    /// The point about which the piece turns.
    #[inline]
    pub(crate) fn origin(self, rules: &Rules) -> (i8, i8) {
        let shape = rules.shapes(self.piece).state(self.state);
        (self.cells.x - shape.x, self.cells.y - shape.y)
    }

    /// What locking here would be, after `last_move`.
    #[inline]
    pub(crate) fn spin(self, rules: &Rules, board: &Board, last_move: LastMove) -> Spin {
        if last_move == LastMove::Other || self.piece != Piece::T || !rules.t_spins {
            return Spin::None;
        }
        match three_corners(board, self.cells) {
            Spin::Mini if last_move == LastMove::LastKick => Spin::Full,
            spin => spin,
        }
    }
}

/// A spin needs three of the four cells diagonal to the T's centre; a full one, both by its point.
fn three_corners(board: &Board, cells: Cells) -> Spin {
    let Some(((x, y), (point_x, point_y))) = t_centre(cells) else { return Spin::None };
    let solid = |forward: i32, side: i32| {
        let x = cells.left() + x + forward * point_x + side * point_y;
        let y = cells.bottom() + y + forward * point_y + side * point_x;
        u8::from(!board.contains(x, y) || board.is_filled(x, y))
    };
    match (solid(1, 1) + solid(1, -1), solid(-1, 1) + solid(-1, -1)) {
        (2, 1 | 2) => Spin::Full,
        (1, 2) => Spin::Mini,
        _ => Spin::None,
    }
}
