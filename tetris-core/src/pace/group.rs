//! Places that the piece may be in at one moment, with the same timers.

use crate::game::Readings;
use crate::placement::ActivePiece;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Group {
    pub(super) places: Places,
    /// How far the piece is towards its next row.
    pub(super) progress: u64,
    /// The ticks since it reached its `lowest` row.
    pub(super) stalled: u32,
    pub(super) beat: u32,
    pub(super) rested: u16,
    /// 0 until it touches down, and then 1 more than the resets that it has spent.
    pub(super) spent: u16,
    pub(super) lowest: i8,
    pub(super) y: i8,
    pub(super) stage: Stage,
}

impl Group {
    pub(super) const EMPTY: Self = Self {
        places: 0,
        progress: 0,
        stalled: 0,
        beat: 0,
        rested: 0,
        spent: 0,
        lowest: 0,
        y: 0,
        stage: Stage::Time,
    };

    /// A piece at the origin of a move.
    pub(super) fn of(piece: ActivePiece, readings: &Readings) -> Self {
        Self {
            places: place_of(piece),
            progress: readings.progress,
            stalled: readings.stalled.try_into().unwrap_or(u32::MAX),
            rested: readings.rested,
            spent: u16::from(readings.has_been_grounded) + u16::from(readings.resets),
            lowest: readings.lowest,
            y: piece.cells().y(),
            ..Self::EMPTY
        }
    }

    #[inline(always)]
    pub(super) fn with(self, places: Places) -> Self {
        Self { places, ..self }
    }

    /// Whether they differ in nothing but their places.
    #[inline(always)]
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.with(0) == other.with(0)
    }

    /// Whether its lock delay and the backstop would let it do all that they let `other` do.
    #[inline(always)]
    pub(super) fn outlasts(&self, other: &Self) -> bool {
        self.spent <= other.spent
            && self.rested <= other.rested
            && self.stalled <= other.stalled
            && self.lowest >= other.lowest
    }

    #[inline(always)]
    pub(super) fn stall(&mut self, ticks: u64) {
        self.stalled = (u64::from(self.stalled) + ticks).try_into().unwrap_or(u32::MAX);
    }
}
