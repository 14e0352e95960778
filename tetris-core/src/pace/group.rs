//! Places that the piece may be in at one moment, with the same timers.

use crate::game::Timers;
use crate::placement::ActivePiece;
use crate::rules::Rules;

/// A set of places in one row: 16 bits for each state, with bit x set for a piece whose leftmost
/// cell is in column x. A place's row is that of its lowest cell.
pub(super) type Places = u64;

/// The bit of a piece's place.
#[inline]
pub(super) fn place_of(piece: ActivePiece) -> Places {
    1 << (16 * piece.facing() + piece.cells().x() as u8)
}

/// Each place of a set, as a set of its own.
#[inline]
pub(super) fn each(mut places: Places) -> impl Iterator<Item = Places> {
    core::iter::from_fn(move || {
        let lowest = places & places.wrapping_neg();
        places ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// What comes next in a beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// The time until the next beat, and that beat's soft drops.
    Time,
    /// The turn or the shift, whichever the rules read first.
    First,
    Second,
}

impl Stage {
    #[inline]
    pub(super) fn is_for_shifts(self, rules: &Rules) -> bool {
        self == if rules.shifts_before_turn() { Self::First } else { Self::Second }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Group {
    pub(super) places: Places,
    pub(super) timers: Timers,
    pub(super) beat: u32,
    pub(super) y: i8,
    pub(super) stage: Stage,
}

impl Group {
    pub(super) const EMPTY: Self =
        Self { places: 0, timers: Timers::starting_at(0), beat: 0, y: 0, stage: Stage::Time };

    /// A piece at the origin of a move.
    pub(super) fn of(piece: ActivePiece, timers: Timers) -> Self {
        Self { places: place_of(piece), timers, y: piece.cells().y(), ..Self::EMPTY }
    }

    #[inline]
    pub(super) fn with(self, places: Places) -> Self {
        Self { places, ..self }
    }

    /// Whether they differ in nothing but their places.
    #[inline]
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.beat, self.y, self.stage) == (other.beat, other.y, other.stage)
            && self.timers == other.timers
    }

    /// Whether its lock delay and the backstop would let it do all that they let `other` do.
    #[inline]
    pub(super) fn outlasts(&self, other: &Self) -> bool {
        let (own, other) = (&self.timers, &other.timers);
        (own.has_been_grounded, own.resets) <= (other.has_been_grounded, other.resets)
            && own.rested <= other.rested
            && own.stalled <= other.stalled
            && own.lowest >= other.lowest
    }
}
