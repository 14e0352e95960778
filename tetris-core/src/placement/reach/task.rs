//! What a search is given, and how much of the board it must cover.

use crate::action::Turn;
use crate::board::Board;
use crate::placement::active::ActivePiece;
use crate::rules::shapes::Shapes;
use crate::rules::{Rules, Turns};

/// One search's inputs.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub(super) shapes: &'a Shapes,
    pub(super) turns: Turns,
    pub(super) board: &'a Board,
    pub(super) start: ActivePiece,
    /// Where the stack is low, the piece can move freely above it, and so drop into any place that is
    /// open to the sky. That holds in this many rows from the floor. It is 0 if the stack is too tall.
    pub(super) sky_rows: u8,
    /// Whether the stack is so low that the search can ignore the rows above those, and the ceiling.
    pub(super) open_sky: bool,
}

impl<'a> Task<'a> {
    #[inline(always)]
    pub(super) fn new(
        shapes: &'a Shapes,
        turns: Turns,
        board: &'a Board,
        start: ActivePiece,
    ) -> Self {
        let survey = &shapes.survey;
        let turns_freely = turns.has(Turn::Cw) || turns.has(Turn::Ccw) || shapes.states.len() == 1;
        // The highest row from which the piece can stand in any state.
        let origin = start.cells().y() - shapes.state(start.facing()).y();
        let room = (origin + survey.bottom).min(board.height as i8 - survey.height as i8);
        let moves_freely = turns_freely && survey.width <= board.width && board.top as i8 <= room;
        let sky_rows = if moves_freely { room as u8 + 1 } else { 0 };
        Self {
            shapes,
            turns,
            board,
            start,
            sky_rows,
            open_sky: board.top + survey.margin <= sky_rows,
        }
    }

    #[inline(always)]
    pub(super) fn under(rules: &'a Rules, board: &'a Board, start: ActivePiece) -> Self {
        Self::new(rules.shapes(start.piece()), rules.dealing.turns, board, start)
    }

    /// Whether the smallest plane holds the search.
    #[inline(always)]
    pub(super) fn is_low(&self) -> bool {
        self.open_sky && self.rows() <= 16
    }

    /// How many rows the search must cover.
    #[inline(always)]
    pub(super) fn rows(&self) -> u8 {
        // Clear of the stack, on a board this wide, an SRS turn fits before it tries a kick upwards.
        let cannot_climb = self.shapes.survey.is_srs && self.board.width >= 8;
        match (self.open_sky, cannot_climb) {
            (true, _) => self.board.top + self.shapes.survey.margin,
            (_, true) => {
                self.board.height.min(self.board.top.max(self.start.cells().y() as u8) + 10)
            }
            _ => self.board.height,
        }
    }
}
