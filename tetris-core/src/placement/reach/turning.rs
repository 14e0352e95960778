//! The rule for turning, for a whole set of places at once. `ActivePiece::turned` is the same rule
//! for one piece.

use super::plane::{Plane, rows_below};
use super::task::Task;
use super::unroll::for_each;
use crate::action::Turn;
use crate::board::{Board, MAX_HEIGHT};
use crate::cells::Cells;
use crate::rules::kicks::Kicks;
use crate::rules::shapes::in_reading_order;

/// One turn under way, from a set of places in one state. Each takes the first of (0, 0) and the
/// kicks that fits.
pub(super) struct Turning<P> {
    /// How far the turn moves the corner of the piece's box, before any kick.
    offset: (i8, i8),
    /// Where the new state fits.
    fits: P,
    /// The places that have yet to find room.
    unturned: P,
}

/// Where a turn lands.
pub(super) struct Landings<P> {
    pub(super) all: P,
    pub(super) by_last_kick: P,
}

impl<P: Plane> Turning<P> {
    #[inline(always)]
    pub(super) fn new(sources: P, offset: (i8, i8), fits: P) -> Self {
        Self { offset, fits, unturned: sources }
    }

    /// Tries one kick. Returns where it takes the places that are left, whether they fit there or not.
    #[inline(always)]
    pub(super) fn attempt(&mut self, kick: (i8, i8)) -> P {
        let (x, y) = (self.offset.0 + kick.0, self.offset.1 + kick.1);
        let moved = self.unturned.moved(x, y);
        self.unturned = self.unturned.without(self.fits.moved(-x, -y));
        moved
    }

    /// All of an SRS turn's attempts, written out so that each move is a constant. Those of the places
    /// that fit are where it lands.
    #[inline(always)]
    pub(super) fn srs_landings(mut self, kicks: Kicks) -> P {
        let mut landed = P::splat(0);
        for_each!(true, index in [0, 1, 2, 3, 4] {
            landed = landed.or(self.attempt(kicks.attempt(index)));
        });
        landed
    }

    /// Those of the `wanted` places, all of which fit, where any turn from the state `from` lands.
    #[inline(always)]
    pub(super) fn landings(
        mut self,
        task: &Task<'_>,
        turn: Turn,
        from: u8,
        wanted: P,
    ) -> Landings<P> {
        let (shapes, kicks) = (task.shapes, task.shapes.kicks(turn, from));
        let mut landings = Landings { all: P::splat(0), by_last_kick: P::splat(0) };
        for index in 0..kicks.len() + 1 {
            let (kick_x, kick_y) = kicks.attempt(index);
            let (x, y) = (self.offset.0 + kick_x, self.offset.1 + kick_y);
            // A move costs more when it is not a constant, so the one forwards is made only if it finds
            // something. Otherwise the compiler drops it.
            let finds_something = !self.unturned.and(wanted.moved(-x, -y)).is_empty();
            let moved = self.attempt((kick_x, kick_y));
            if finds_something {
                landings.all = landings.all.or(moved.and(wanted));
                if index == kicks.len() && index > 0 {
                    landings.by_last_kick = moved.and(wanted);
                }
            }
            if index == 0 && shapes.survey.guards_centre {
                let after = shapes.state(shapes.turn(turn, from).0);
                self.unturned =
                    self.unturned.without(blocked_in_centre(task.board, shapes.state(from), after));
            }
            if self.unturned.is_empty() {
                break;
            }
        }
        landings
    }
}

/// The centre-column rule: the places of the state `before` at which the first blocked cell of the
/// state `after` is in the origin's column.
#[inline(always)]
fn blocked_in_centre<P: Plane>(board: &Board, before: Cells, after: Cells) -> P {
    let (filled, everywhere) = (P::load(&board.rows, 0), P::splat(u16::MAX));
    let (mut in_centre, mut blocked_earlier) = (P::splat(0), P::splat(0));
    for (x, y) in in_reading_order(after) {
        // From the corner of the piece's box to this cell.
        let (right, up) = ((x - before.left()) as i8, (y - before.bottom()) as i8);
        let rows_on_board =
            rows_below::<P>((board.height as i8 - up).clamp(0, MAX_HEIGHT as i8) as u8)
                .without(rows_below((-up).max(0) as u8));
        let on_board = P::splat(board.full_row()).moved(-right, 0).and(rows_on_board);
        let blocked = everywhere.without(on_board).or(filled.moved(-right, -up));
        if x == 0 {
            in_centre = in_centre.or(blocked.without(blocked_earlier));
        }
        blocked_earlier = blocked_earlier.or(blocked);
    }
    in_centre
}
