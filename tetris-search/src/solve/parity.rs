//! Rules out pieces for a gap by counting its cells in even columns.
//!
//! With the usual shapes, a J or an L covers an odd number of those however it lies, a T may do either,
//! and the rest cover an even number. Clearing rows changes nothing, since no cell leaves its column.

use tetris_core::Piece;

use super::field::{CellSet, Field};
use super::part::Part;
use super::schedule::PlaceSet;

/// What each piece can do to the count, on one field.
#[derive(Clone, Debug)]
pub(super) struct Parities {
    even_columns: CellSet,
    can_be_even: [bool; 7],
    can_be_odd: [bool; 7],
}

/// The same for the places of one queue.
pub(super) struct QueueParities {
    even_columns: CellSet,
    always_odd: PlaceSet,
    either: PlaceSet,
}

impl Parities {
    pub(super) fn new(field: &Field, parts: &[Part]) -> Self {
        let even_columns = field.columns.iter().step_by(2).fold(0, |cells, column| cells | column);
        let (mut can_be_even, mut can_be_odd) = ([false; 7], [false; 7]);
        for part in parts {
            let can_be =
                if is_odd(part.cells & even_columns) { &mut can_be_odd } else { &mut can_be_even };
            can_be[part.piece.index()] = true;
        }
        Self { even_columns, can_be_even, can_be_odd }
    }

    pub(super) fn of_queue(&self, queue: &[Piece]) -> QueueParities {
        let places = |can_be: &[bool; 7]| {
            queue
                .iter()
                .rfold(0, |places, piece| places << 1 | PlaceSet::from(can_be[piece.index()]))
        };
        let (even, odd) = (places(&self.can_be_even), places(&self.can_be_odd));
        QueueParities {
            even_columns: self.even_columns,
            always_odd: odd & !even,
            either: odd & even,
        }
    }
}

impl QueueParities {
    /// Whether the count lets the unused pieces cover what is left, but for one of the spare ones.
    pub(super) fn allow(&self, left: CellSet, unused: PlaceSet, spare: PlaceSet) -> bool {
        if unused & self.either != 0 {
            return true;
        }
        let spares_odd =
            is_odd(left & self.even_columns) != is_odd((unused & self.always_odd).into());
        spare & if spares_odd { self.always_odd } else { !self.always_odd } != 0
    }
}

fn is_odd(set: u64) -> bool {
    set.count_ones() % 2 == 1
}
