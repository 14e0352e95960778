//! One piece's states, entries and kicks, and the geometry that follows from them.

use super::kicks::{KickTable, Kicks};
use super::table::Table;
use crate::action::Turn;
use crate::cells::Cells;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shapes {
    /// Clockwise, as offsets from the origin. There are 1, 2 or 4.
    pub(crate) states: Table<Cells, 4>,
    /// The origin at which the piece enters in state 0, 1, ….
    pub(crate) entries: Table<(i8, i8), 4>,
    pub(crate) kicks: KickTable,
    pub(crate) survey: Survey,
}

/// What the move generator needs to know, worked out once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Survey {
    /// The first state with each different outline. States that share one cover the same places.
    pub(crate) outlines: [u8; 4],
    pub(crate) outline_count: u8,
    /// Each state's index in `outlines`.
    pub(crate) outline_of: [u8; 4],
    /// The size of a box that holds every state.
    pub(crate) width: u8,
    pub(crate) height: u8,
    /// That box's lowest row, from the origin.
    pub(crate) bottom: i8,
    /// How many rows above the stack a search must cover. A turn that starts higher tries no place
    /// as low as the stack.
    pub(crate) margin: u8,
    /// Whether the states and kicks are the Super Rotation System's, for which there is faster code.
    pub(crate) is_srs: bool,
    /// Whether the centre-column rule applies to this piece.
    pub(crate) guards_centre: bool,
}

impl Shapes {
    pub(crate) const fn new(
        states: Table<Cells, 4>,
        entries: Table<(i8, i8), 4>,
        kicks: KickTable,
    ) -> Self {
        let survey = Survey {
            outlines: [0; 4],
            outline_count: 0,
            outline_of: [0; 4],
            width: 0,
            height: 0,
            bottom: 0,
            margin: 0,
            is_srs: false,
            guards_centre: false,
        };
        let mut shapes = Self { states, entries, kicks, survey };
        shapes.find_outlines();
        shapes.find_box();
        shapes.find_margin();
        shapes
    }

    #[inline]
    pub(crate) const fn state(&self, state: u8) -> Cells {
        self.states.get(state as usize % 4)
    }

    #[inline]
    pub(crate) const fn kicks(&self, turn: Turn, from: u8) -> Kicks {
        self.kicks[turn as usize][from as usize % 4]
    }

    /// For each turn, the kicks from each state up to the last that has any.
    pub(super) fn kick_lists(&self) -> [&[Kicks]; 3] {
        self.kicks.each_ref().map(|lists| {
            &lists[..lists.iter().rposition(|kicks| kicks.len() > 0).map_or(0, |last| last + 1)]
        })
    }

    /// The state after a turn, and how far the turn moves the corner of the piece's box.
    #[inline]
    pub(crate) const fn turn(&self, turn: Turn, from: u8) -> (u8, (i8, i8)) {
        let to = turn.next_state(from, self.states.len());
        let (before, after) = (self.state(from), self.state(to));
        (to, (after.x() - before.x(), after.y() - before.y()))
    }

    /// Where the piece is as it enters in `state`.
    #[inline]
    pub(crate) const fn entry(&self, state: u8) -> Cells {
        let (x, y) = self.entries.get(state as usize % 4);
        self.state(state).moved(x, y)
    }

    /// Whether the states and kicks are the same. `==` cannot be used in a constant.
    pub(super) const fn turns_like(&self, other: &Self) -> bool {
        let (mut same, mut index) = (self.states.len() == other.states.len(), 0);
        while index < 12 {
            let (turn, state) = (Turn::ALL[index as usize % 3], index / 3);
            same &= self.state(state).mask == other.state(state).mask
                && self.state(state).frame == other.state(state).frame;
            same &= self.kicks(turn, state).word() == other.kicks(turn, state).word();
            index += 1;
        }
        same
    }

    const fn find_outlines(&mut self) {
        let mut state = 0;
        while state < self.states.len() {
            let (mask, count) = (self.state(state).mask, self.survey.outline_count);
            let mut outline = 0;
            while outline < count && self.state(self.survey.outlines[outline as usize]).mask != mask
            {
                outline += 1;
            }
            if outline == count {
                self.survey.outlines[outline as usize] = state;
                self.survey.outline_count += 1;
            }
            self.survey.outline_of[state as usize] = outline;
            state += 1;
        }
    }

    const fn find_box(&mut self) {
        let (mut left, mut right, mut bottom, mut top) = (i8::MAX, i8::MIN, i8::MAX, i8::MIN);
        let mut state = 0;
        while state < self.states.len() {
            let cells = self.state(state);
            left = min(left, cells.x());
            right = max(right, cells.x() + cells.columns() as i8);
            bottom = min(bottom, cells.y());
            top = max(top, cells.y() + cells.rows() as i8);
            state += 1;
        }
        self.survey.width = (right - left) as u8;
        self.survey.height = (top - bottom) as u8;
        self.survey.bottom = bottom;
    }

    const fn find_margin(&mut self) {
        let mut index = 0;
        while index < 3 * self.states.len() {
            let (turn, from) = (Turn::ALL[index as usize % 3], index / 3);
            let (kicks, rise) = (self.kicks(turn, from), self.turn(turn, from).1.1);
            let (mut highest, mut attempt) = (0, 0);
            while attempt <= kicks.len() {
                let y = rise + kicks.attempt(attempt).1;
                highest = max(highest, y);
                self.survey.margin = max(self.survey.margin as i8, highest - y + 1) as u8;
                attempt += 1;
            }
            index += 1;
        }
    }
}

const fn min(a: i8, b: i8) -> i8 {
    if a < b { a } else { b }
}

const fn max(a: i8, b: i8) -> i8 {
    if a > b { a } else { b }
}

/// A shape's cells as the centre-column rule reads them: from the top row down, each from the left.
pub(crate) fn in_reading_order(cells: Cells) -> [(i32, i32); 4] {
    let mut order = cells.to_array();
    order.sort_unstable_by_key(|&(x, y)| (-y, x));
    order
}

/// For a T-shaped state, its centre within its box and the direction in which it points.
pub(crate) fn t_centre(cells: Cells) -> Option<((i32, i32), (i32, i32))> {
    match cells.mask {
        0x0002_0007 => Some(((1, 0), (0, 1))),
        0x0001_0003_0001 => Some(((0, 1), (1, 0))),
        0x0007_0002 => Some(((1, 1), (0, -1))),
        0x0002_0003_0002 => Some(((1, 1), (-1, 0))),
        _ => None,
    }
}
