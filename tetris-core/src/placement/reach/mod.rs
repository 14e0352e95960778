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
    /// Whether every state can get to every column above the stack, so the search may start there.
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
        let open_sky = turns_freely
            && survey.width <= board.width
            && (board.top + survey.margin) as i8 <= room + 1;
        Self { shapes, turns, board, start, goal, open_sky }
    }

    #[inline(always)]
    fn under(rules: &'a Rules, board: &'a Board, start: ActivePiece, goal: Goal) -> Self {
        Self::new(rules.shapes(start.piece()), rules.turns, board, start, goal)
    }

    /// How many rows the search must cover.
    #[inline(always)]
    fn rows(&self) -> u8 {
        if self.open_sky { self.board.top + self.shapes.survey.margin } else { self.board.height }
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
