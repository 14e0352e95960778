//! What a search is given, and how much of the board it must cover.

use super::plane::{Plane, rows_below};
use crate::action::Turn;
use crate::board::{Board, MAX_HEIGHT};
use crate::placement::active::ActivePiece;
use crate::rules::shapes::Shapes;
use crate::rules::survey::ROOMY_WIDTH;
use crate::rules::{Rules, Turns};

/// How many rows a window has.
const WINDOW: u8 = 16;

/// One search's inputs.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub(super) shapes: &'a Shapes,
    pub(super) turns: Turns,
    pub(super) board: &'a Board,
    pub(super) start: ActivePiece,
    /// Where the stack is low, the piece can move freely above it, and so drop into any place that is
    /// open to the sky. That holds in at least this many rows. It is 0 if the stack is too tall.
    pub(super) sky_rows: u8,
    /// Whether the search can take every place that is open to the sky as reached, and ignore the ceiling.
    pub(super) open_sky: bool,
    /// The row of the board that is a plane's first.
    pub(super) floor: u8,
}

impl<'a> Task<'a> {
    /// A search of the highest 16 rows that matter.
    #[inline(always)]
    pub(super) fn new(
        shapes: &'a Shapes,
        turns: Turns,
        board: &'a Board,
        start: ActivePiece,
    ) -> Self {
        if let Some(task) = Self::usual(shapes, turns, board, start) {
            return task;
        }
        let (survey, top) = (&shapes.survey, board.top);
        // The highest row from which the piece can stand in any state.
        let origin = start.cells().y() - shapes.state(start.facing()).y();
        let room = (origin + survey.bottom).min(board.height as i8 - survey.height as i8);
        let moves_freely =
            turns_freely(shapes, turns) && survey.width <= board.width && top as i8 <= room;
        let sky_rows = if moves_freely { room as u8 + 1 } else { 0 };

        let (open_sky, rows) = if moves_freely && ignores_ceiling(shapes, board) {
            (true, top + survey.level_margin)
        } else if top + survey.margin <= sky_rows {
            (true, top + survey.margin)
        } else if is_level(shapes, board) {
            // Only the stack can kick it upwards.
            let highest = origin.max(top as i8 - 1 - survey.bottom + survey.climb as i8);
            (false, board.height.min((highest + survey.highest_bottom + 1) as u8))
        } else {
            (false, board.height)
        };
        let floor = rows.saturating_sub(WINDOW);
        Self { shapes, turns, board, start, sky_rows, open_sky, floor }
    }

    /// The usual case, which needs no more thought: the piece is far above the stack, in any state.
    #[inline(always)]
    pub(super) fn usual(
        shapes: &'a Shapes,
        turns: Turns,
        board: &'a Board,
        start: ActivePiece,
    ) -> Option<Self> {
        let (survey, top) = (&shapes.survey, board.top);
        let spread = survey.highest_bottom - survey.bottom;
        let is_compact = survey.width <= ROOMY_WIDTH && spread <= 4;
        let is_usual = turns_freely(shapes, turns)
            && ignores_ceiling(shapes, board)
            && is_compact
            && top as i8 + spread <= start.cells().y();
        let floor = (top + survey.level_margin).saturating_sub(WINDOW);
        is_usual.then_some(Self {
            shapes,
            turns,
            board,
            start,
            sky_rows: top + 1,
            open_sky: true,
            floor,
        })
    }

    #[inline(always)]
    pub(super) fn under(rules: &'a Rules, board: &'a Board, start: ActivePiece) -> Self {
        Self::new(rules.shapes(start.piece()), rules.dealing.turns, board, start)
    }

    /// The same search, with planes that begin at another row.
    #[inline(always)]
    pub(super) fn with_floor(self, floor: u8) -> Self {
        Self { floor, ..self }
    }

    /// Whether the search can begin. If not, it needs the whole board.
    #[inline(always)]
    pub(super) fn starts_in_window(&self) -> bool {
        self.open_sky || self.start.cells().y() as u8 >= self.floor
    }

    /// The filled cells, moved down by 0 to 3 rows.
    #[inline(always)]
    pub(super) fn filled<P: Plane>(&self) -> [P; 4] {
        let rows = &self.board.rows[self.floor.min(MAX_HEIGHT - P::ROWS).into()..];
        [P::load(rows), P::load(&rows[1..]), P::load(&rows[2..]), P::load(&rows[3..])]
    }

    /// Every place that is lower than this row of the board.
    #[inline(always)]
    pub(super) fn below<P: Plane>(&self, row: u8) -> P {
        rows_below(row.saturating_sub(self.floor))
    }
}

#[inline]
fn turns_freely(shapes: &Shapes, turns: Turns) -> bool {
    turns.has(Turn::Cw) || turns.has(Turn::Ccw) || shapes.states.len() == 1
}

#[inline]
fn is_level(shapes: &Shapes, board: &Board) -> bool {
    shapes.survey.turns_level && board.width >= ROOMY_WIDTH
}

/// A kick from the stack lifts a piece at most four rows, and a piece is at most four high.
#[inline]
fn ignores_ceiling(shapes: &Shapes, board: &Board) -> bool {
    is_level(shapes, board) && board.top + 8 <= board.height
}

/// See [`Task::sky_rows`].
pub(in crate::placement) fn sky_rows(rules: &Rules, board: &Board, start: ActivePiece) -> u8 {
    Task::under(rules, board, start).sky_rows
}
