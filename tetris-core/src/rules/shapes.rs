//! One piece's states, entries and kicks, and the geometry that follows from them.

use super::kicks::{KickTable, Kicks};
use super::survey::Survey;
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
    /// The frame of each state's cells as it enters.
    entry_frames: [u32; 4],
}

impl Shapes {
    pub(crate) const fn new(
        states: Table<Cells, 4>,
        entries: Table<(i8, i8), 4>,
        kicks: KickTable,
    ) -> Self {
        let (mut entry_frames, mut state) = ([0; 4], 0);
        while state < 4 {
            let (x, y) = entries.get(state);
            entry_frames[state] = states.get(state).moved(x, y).frame;
            state += 1;
        }
        Self { states, entries, kicks, survey: Survey::of(&states, &kicks), entry_frames }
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
        Cells { frame: self.entry_frames[state as usize % 4], ..self.state(state) }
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
}

/// A shape's cells as the centre-column rule reads them: from the top row down, each from the left.
pub(crate) fn in_reading_order(cells: Cells) -> impl Iterator<Item = (i32, i32)> {
    let places =
        (0..16).map(move |place| (cells.left() + place % 4, cells.bottom() + 3 - place / 4));
    places.filter(move |&(x, y)| cells.contains(x, y))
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
