//! The rule for turning, for a whole set of places at once. `ActivePiece::turned` is the same rule
//! for one piece.

use super::plane::Plane;
use super::task::Task;
use super::unroll::for_each;
use crate::action::Turn;
use crate::board::{Board, RowBits};
use crate::cells::Cells;
use crate::rules::kicks::Kicks;
use crate::rules::shapes::in_reading_order;

/// One turn under way, from a set of places in one state. Each takes the first of (0, 0) and the
/// kicks that fits.
///
/// `CONSTANT` says whether its moves are known as it is compiled.
pub(super) struct Turning<P, const CONSTANT: bool> {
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

impl<P: Plane, const CONSTANT: bool> Turning<P, CONSTANT> {
    #[inline(always)]
    pub(super) fn new(sources: P, offset: (i8, i8), fits: P) -> Self {
        Self { offset, fits, unturned: sources }
    }

    /// Tries one kick. Returns where it takes the places that are left, whether they fit there or not.
    #[inline(always)]
    fn attempt(&mut self, kick: (i8, i8)) -> P {
        let (x, y) = self.move_for(kick);
        let moved = self.unturned.moved::<CONSTANT>(x, y);
        self.settle((x, y));
        moved
    }

    #[inline(always)]
    fn move_for(&self, kick: (i8, i8)) -> (i8, i8) {
        (self.offset.0 + kick.0, self.offset.1 + kick.1)
    }

    /// The places that find room by this move try no more kicks.
    #[inline(always)]
    fn settle(&mut self, (x, y): (i8, i8)) {
        self.unturned = self.unturned.without(self.fits.moved::<CONSTANT>(-x, -y));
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
        if shapes.survey.guards_centre {
            // A place that may not kick gets only its first attempt.
            let after = shapes.state(shapes.turn(turn, from).0);
            let unkickable = P::load(
                &blocked_in_centre(task.board, shapes.state(from), after)[task.floor.into()..],
            );
            landings.all = self.attempt((0, 0)).and(wanted);
            self.unturned = self.unturned.without(unkickable);
        }
        for index in 0..kicks.len() + 1 {
            let (x, y) = self.move_for(kicks.attempt(index));
            // A move costs more when it is not a constant, so this one is made only if it finds something.
            let arriving = self.unturned.and(wanted.moved::<CONSTANT>(-x, -y));
            if !arriving.is_empty() {
                let landed = arriving.moved::<CONSTANT>(x, y);
                landings.all = landings.all.or(landed);
                if index == kicks.len() && index > 0 {
                    landings.by_last_kick = landed;
                }
            }
            self.settle((x, y));
            if self.unturned.is_empty() {
                break;
            }
        }
        landings
    }
}

/// The centre-column rule: the places of the state `before` at which the first blocked cell of the
/// state `after` is in the origin's column. Few rules have it, so it is plain code for any processor.
#[cold]
fn blocked_in_centre(board: &Board, before: Cells, after: Cells) -> RowBits {
    let (mut in_centre, mut blocked_earlier): (RowBits, RowBits) = ([0; _], [0; _]);
    for (x, y) in in_reading_order(after) {
        // From the corner of the piece's box to this cell.
        let (right, up) = (x - before.left(), y - before.bottom());
        for place in 0..board.height() {
            let is_on_board = (0..board.height()).contains(&(place + up));
            let free =
                if is_on_board { u32::from(board.full_row()) & !board.row(place + up) } else { 0 };
            let blocked = !(free << 16 >> (16 + right)) as u16;
            if x == 0 {
                in_centre[place as usize] |= blocked & !blocked_earlier[place as usize];
            }
            blocked_earlier[place as usize] |= blocked;
        }
    }
    in_centre
}
