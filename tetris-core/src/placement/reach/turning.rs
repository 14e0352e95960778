//! The rule for turning, for a whole set of places at once. `ActivePiece::turned` is the same rule
//! for one piece.

use super::plane::Plane;
use super::unroll::for_each;
use crate::rules::kicks::Kicks;

/// Where a turn lands.
#[derive(Clone, Copy)]
pub(super) struct Landings<P> {
    pub(super) all: P,
    pub(super) by_last_kick: P,
}

/// One turn, from one state to another.
#[derive(Clone, Copy)]
pub(super) struct Turning<P> {
    /// How far it moves the corner of the piece's box, before any kick.
    pub(super) offset: (i8, i8),
    pub(super) kicks: Kicks,
    /// Where the new state fits.
    pub(super) fits: P,
}

impl<P: Plane> Turning<P> {
    /// Those of the `wanted` places where the turn lands from `sources`. Each source takes the first
    /// of (0, 0) and the kicks that fits. `CONSTANT` says that the kicks are known as it is compiled.
    #[inline(always)]
    #[allow(
        unused_assignments,
        reason = "the last attempt of the written-out loop is like the others"
    )]
    pub(super) fn landings<const CONSTANT: bool>(self, sources: P, wanted: P) -> Landings<P> {
        let (mut unturned, mut all, mut by_last_kick) = (sources, P::splat(0), P::splat(0));
        'attempts: {
            for_each!(CONSTANT, attempt in [0, 1, 2, 3, 4, 5, 6, 7] {
                if attempt > self.kicks.len() || (!CONSTANT && unturned.is_empty()) {
                    break 'attempts;
                }
                let (kick_x, kick_y) = self.kicks.attempt(attempt);
                let (x, y) = (self.offset.0 + kick_x, self.offset.1 + kick_y);
                // A move costs more when it is not a constant, so it is made only if it finds something.
                if CONSTANT || !unturned.and(wanted.moved(-x, -y)).is_empty() {
                    let moved = unturned.moved(x, y);
                    all = all.or(moved);
                    if attempt == self.kicks.len() && attempt > 0 {
                        by_last_kick = moved;
                    }
                }
                unturned = unturned.without(self.fits.moved(-x, -y));
            });
        }
        Landings { all: all.and(wanted), by_last_kick: by_last_kick.and(wanted) }
    }
}
