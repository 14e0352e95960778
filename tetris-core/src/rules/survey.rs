//! What the move generator needs to know about a piece, worked out once from its states and kicks.

use super::kicks::{KickTable, Kicks};
use super::table::Table;
use crate::action::Turn;
use crate::board::MAX_WIDTH;
use crate::cells::Cells;

/// On a narrower board, a turn may meet both walls.
pub(crate) const ROOMY_WIDTH: u8 = 8;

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
    /// The lowest and the highest that a state's bottom row is, from the origin.
    pub(crate) bottom: i8,
    pub(crate) highest_bottom: i8,
    /// How many rows above the stack a search must cover. A turn that starts higher tries no place
    /// as low as the stack.
    pub(crate) margin: u8,
    /// Whether walls alone never kick the piece up or down, on a board of [`ROOMY_WIDTH`] or more.
    pub(crate) turns_level: bool,
    /// The margin that is enough for a piece that turns level.
    pub(crate) level_margin: u8,
    /// The most that a kick lifts the piece, and the most that any move lowers its bottom row.
    pub(crate) climb: u8,
    pub(crate) plunge: u8,
    /// Whether the states and kicks are the Super Rotation System's, for which there is faster code.
    pub(crate) is_srs: bool,
    /// Whether the centre-column rule applies to this piece.
    pub(crate) guards_centre: bool,
}

impl Survey {
    pub(super) const fn of(states: &Table<Cells, 4>, kicks: &KickTable) -> Self {
        let mut survey = Self {
            outlines: [0; 4],
            outline_count: 0,
            outline_of: [0; 4],
            width: 0,
            height: 0,
            bottom: 0,
            highest_bottom: 0,
            // One row for the places on top of the stack, and one to show that they are not stuck.
            margin: 2,
            turns_level: true,
            level_margin: 1,
            climb: 0,
            plunge: 1,
            is_srs: false,
            guards_centre: false,
        };
        survey.find_outlines(states);
        survey.find_box(states);
        let mut index = 0;
        while index < 3 * states.len() {
            let (turn, from) = (Turn::ALL[index as usize % 3], index / 3);
            let after = states.get(turn.next_state(from, states.len()) as usize);
            let turn = (states.get(from as usize), after, kicks[turn as usize][from as usize]);
            survey.measure_turn(turn);
            survey.turns_level &= is_level(turn);
            index += 1;
        }
        survey
    }

    const fn find_outlines(&mut self, states: &Table<Cells, 4>) {
        let mut state = 0;
        while state < states.len() {
            let (mask, count) = (states.get(state as usize).mask, self.outline_count);
            let mut outline = 0;
            while outline < count
                && states.get(self.outlines[outline as usize] as usize).mask != mask
            {
                outline += 1;
            }
            if outline == count {
                self.outlines[outline as usize] = state;
                self.outline_count += 1;
            }
            self.outline_of[state as usize] = outline;
            state += 1;
        }
    }

    const fn find_box(&mut self, states: &Table<Cells, 4>) {
        let (mut left, mut right, mut top) = (i8::MAX, i8::MIN, i8::MIN);
        (self.bottom, self.highest_bottom) = (i8::MAX, i8::MIN);
        let mut state = 0;
        while state < states.len() {
            let cells = states.get(state as usize);
            left = min(left, cells.x());
            right = max(right, cells.x() + cells.columns() as i8);
            self.bottom = min(self.bottom, cells.y());
            self.highest_bottom = max(self.highest_bottom, cells.y());
            top = max(top, cells.y() + cells.rows() as i8);
            state += 1;
        }
        self.width = (right - left) as u8;
        self.height = (top - self.bottom) as u8;
    }

    /// Widens the margins for one turn. A search takes a place above its rows for a blocked one, and
    /// tries the next kick. The margin keeps each such kick clear of the stack, where it does no harm.
    const fn measure_turn(&mut self, (before, after, kicks): OneTurn) {
        let rise = after.y() - before.y();
        let (mut highest, mut attempt) = (0, 0);
        while attempt <= kicks.len() {
            let y = kicks.attempt(attempt).1;
            highest = max(highest, y);
            widen(&mut self.margin, max(highest, -rise) - y + 1);
            widen(&mut self.level_margin, max(highest - y, -rise));
            widen(&mut self.climb, y);
            widen(&mut self.plunge, -rise - y);
            attempt += 1;
        }
    }
}

/// The state before, the state after, and the kicks.
type OneTurn = (Cells, Cells, Kicks);

/// Whether, in every column, the first attempt that is between the walls is neither up nor down.
const fn is_level((before, after, kicks): OneTurn) -> bool {
    let (shift, wide_before, wide_after) =
        (after.x() - before.x(), before.columns(), after.columns());
    let mut width = ROOMY_WIDTH;
    while width <= MAX_WIDTH && kicks.len() > 0 {
        // Each column is a bit, with room for a kick on either side.
        let room = ((2_u64 << (width - wide_after)) - 1) << 24;
        let (mut unturned, mut attempt) = (((2_u64 << (width - wide_before)) - 1) << 24, 0);
        while unturned != 0 && attempt <= kicks.len() {
            let (x, y) = kicks.attempt(attempt);
            let turning = unturned & room.rotate_right((shift + x) as u32);
            if turning != 0 && y != 0 {
                return false;
            }
            (unturned, attempt) = (unturned & !turning, attempt + 1);
        }
        width += 1;
    }
    true
}

const fn widen(rows: &mut u8, least: i8) {
    *rows = max(*rows as i8, least) as u8;
}

const fn min(a: i8, b: i8) -> i8 {
    if a < b { a } else { b }
}

const fn max(a: i8, b: i8) -> i8 {
    if a > b { a } else { b }
}
