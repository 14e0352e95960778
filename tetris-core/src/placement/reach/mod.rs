//! Finds every place that a piece can reach, working on whole sets of places at once.
//!
//! A place is the bottom left corner of the piece's box. `flood` has the algorithm, written once
//! over a [`Plane`](plane::Plane) of 16, 32 or 48 rows. `tests/placements.rs` has its slow twin.

#[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod avx2;
mod flood;
mod places;
mod plane;

use super::active::ActivePiece;
use crate::board::Board;
use crate::piece::Turn;
use crate::rules::Rules;
use crate::rules::shapes::Shapes;
pub(super) use places::Places;
use plane::Lanes;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// The places on which the piece rests, by outline, and their count.
    RestingPlaces,
    /// Every place, by state. Far above the stack it may include more.
    EveryPlace,
}

/// One search's inputs.
#[derive(Clone, Copy)]
struct Task<'a> {
    shapes: &'a Shapes,
    turns: [bool; 3],
    board: &'a Board,
    start: ActivePiece,
    goal: Goal,
    /// In how many rows from the floor every place under the sky is known to be reached, in every
    /// state. It is 0 if the stack is too tall for the piece to move freely above it.
    sky_rows: u8,
    /// Whether no place above those rows, nor the ceiling, can matter.
    open_sky: bool,
}

impl<'a> Task<'a> {
    #[inline(always)]
    fn new(
        shapes: &'a Shapes,
        turns: [bool; 3],
        board: &'a Board,
        start: ActivePiece,
        goal: Goal,
    ) -> Self {
        let survey = &shapes.survey;
        let turns_freely =
            turns[Turn::Cw as usize] || turns[Turn::Ccw as usize] || shapes.states.len() == 1;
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
            goal,
            sky_rows,
            open_sky: board.top + survey.margin <= sky_rows,
        }
    }

    #[inline(always)]
    fn under(rules: &'a Rules, board: &'a Board, start: ActivePiece, goal: Goal) -> Self {
        Self::new(rules.shapes(start.piece()), rules.turns, board, start, goal)
    }

    /// How many rows the search must cover.
    #[inline(always)]
    fn rows(&self) -> u8 {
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

/// Searches from a start that is in bounds.
#[inline(always)]
pub(super) fn search(rules: &Rules, board: &Board, start: ActivePiece, goal: Goal) -> Places {
    #[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(avx2) = avx2::Avx2::detect() {
        return avx2.search(rules, board, start, goal);
    }
    search_portably(rules, board, start, goal)
}

fn search_portably(rules: &Rules, board: &Board, start: ActivePiece, goal: Goal) -> Places {
    let task = Task::under(rules, board, start, goal);
    match task.rows() {
        ..=16 => flood::run::<Lanes<16>, false>(&task),
        _ => flood::run::<Lanes<48>, false>(&task),
    }
}
