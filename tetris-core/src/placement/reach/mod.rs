//! Finds every place that a piece can reach, working on whole sets of places at once.
//!
//! A place is the bottom left corner of the piece's box. `flood` has the algorithm, written once
//! over a [`Plane`](plane::Plane) of 16, 32 or 48 rows. `tests/placements.rs` has its slow twin.

#[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod avx2;
mod flood;
mod plane;

use super::active::ActivePiece;
use crate::board::{Board, MAX_HEIGHT};
use crate::piece::Turn;
use crate::rules::Rules;
use crate::rules::shapes::Shapes;
use plane::Words;

/// Four rows of 16 make a word.
pub(super) const WORDS: usize = MAX_HEIGHT as usize / 4;

/// Up to four sets of places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Places {
    pub(super) sets: [[u64; WORDS]; 4],
    pub(super) count: u16,
}

impl Places {
    pub(super) const EMPTY: Self = Self { sets: [[0; WORDS]; 4], count: 0 };

    pub(super) fn contains(&self, set: u8, x: i8, y: i8) -> bool {
        (0..16).contains(&x)
            && (0..MAX_HEIGHT as i8).contains(&y)
            && self.sets[usize::from(set)][y as usize / 4] >> (y % 4 * 16 + x) & 1 == 1
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// The places on which the piece rests, by outline, and their count.
    RestingPlaces,
    /// Every place, by state. Far above the stack it may include more.
    EveryPlace,
}

/// One search's inputs.
struct Task<'a> {
    rules: &'a Rules,
    shapes: &'a Shapes,
    board: &'a Board,
    start: &'a ActivePiece,
    goal: Goal,
    /// Whether every state can get to every column above the stack, so the search may start there.
    open_sky: bool,
    /// How many rows the search must cover.
    rows: u8,
}

impl<'a> Task<'a> {
    #[inline(always)]
    fn new(rules: &'a Rules, board: &'a Board, start: &'a ActivePiece, goal: Goal) -> Self {
        let shapes = rules.shapes(start.piece);
        let survey = &shapes.survey;
        let turns_freely =
            shapes.states.len() == 1 || rules.allows_turn(Turn::Cw) || rules.allows_turn(Turn::Ccw);
        // The highest row from which the piece can stand in any state.
        let room =
            (start.origin(rules).1 + survey.bottom).min(board.height as i8 - survey.height as i8);
        let rows = board.top + survey.margin;
        let open_sky = turns_freely && survey.width <= board.width && rows as i8 <= room + 1;
        let rows = if open_sky { rows } else { board.height };
        Self { rules, shapes, board, start, goal, open_sky, rows }
    }
}

/// Fills `places`, which must be empty, from a start that is in bounds.
#[inline]
pub(super) fn search(
    rules: &Rules,
    board: &Board,
    start: &ActivePiece,
    goal: Goal,
    places: &mut Places,
) {
    #[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
    if avx2::search(rules, board, start, goal, places) {
        return;
    }
    search_portably(rules, board, start, goal, places);
}

fn search_portably(
    rules: &Rules,
    board: &Board,
    start: &ActivePiece,
    goal: Goal,
    places: &mut Places,
) {
    let task = Task::new(rules, board, start, goal);
    match task.rows {
        ..=8 => flood::run::<Words<2>>(&task, places),
        9..=16 => flood::run::<Words<4>>(&task, places),
        17..=32 => flood::run::<Words<8>>(&task, places),
        _ => flood::run::<Words<12>>(&task, places),
    }
}
