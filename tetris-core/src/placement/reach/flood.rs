//! The search itself. Everything here is inlined into its caller, and uses no closures, so that it
//! is compiled for the caller's instruction set.

use super::places::Places;
use super::plane::{Plane, rows_below};
use super::task::Task;
use super::turning::Turning;
use super::unroll::for_each;
use crate::action::Turn;
use crate::cells::Cells;
use crate::placement::active::LastMove;
use crate::rules::Rules;

/// The places where the piece can come to rest, by outline.
///
/// `CONSTANT` says that the task is an SRS piece's, with tables that are known as it is compiled.
#[inline(always)]
pub(super) fn resting_places<P: Plane, const CONSTANT: bool>(task: &Task<'_>) -> Places {
    let FirstLook { fits, mut resting, mut open, mut missing } = FirstLook::<P>::of(task);
    if const { CONSTANT } && task.shapes.survey.outline_count == 4 {
        // For J, L and T, most of the places not yet reached are one turn away, with no kick.
        for_each!(true, from in [0, 1, 2, 3] {
            for_each!(true, turn in [Turn::Cw, Turn::Ccw] {
                let (to, offset) = task.shapes.turn(turn, from);
                let to = usize::from(to % 4);
                let turned = Turning::new(open[usize::from(from)], offset, fits[to]).attempt((0, 0));
                open[to] = open[to].or(turned.and(fits[to]));
            });
        });
        for_each!(true, outline in [0, 1, 2, 3] {
            open[outline] = step(open[outline], fits[outline]);
            missing[outline] = missing[outline].without(open[outline]);
        });
    }
    if !are_empty(&missing) {
        flood::<P, CONSTANT, true>(task, &fits, open, &mut missing);
        for_each!(true, outline in [0, 1, 2, 3] {
            resting[outline] = resting[outline].without(missing[outline]);
        });
    }
    Places::of(&resting)
}

/// The best last move, for a spin, by which the piece can arrive on these cells.
#[inline(always)]
pub(super) fn best_last_move<P: Plane>(rules: &Rules, task: &Task<'_>, cells: Cells) -> LastMove {
    let FirstLook { fits, open, mut missing, .. } = FirstLook::<P>::of(task);
    let reached = flood::<P, false, false>(task, &fits, open, &mut missing);
    let (shapes, wanted) = (task.shapes, column::<P>(cells.x(), cells.y() as u8, cells.y() as u8));
    let mut best = LastMove::Other;
    for from in 0..shapes.states.len() {
        for turn in Turn::ALL {
            let (to, offset) = shapes.turn(turn, from);
            if task.turns.has(turn) && shapes.state(to).mask == cells.mask {
                let fits = fits[usize::from(shapes.survey.outline_of[usize::from(to % 4)] % 4)];
                let landings = Turning::new(reached[usize::from(from % 4)], offset, fits)
                    .landings(task, turn, from, wanted);
                if !landings.by_last_kick.is_empty() && rules.rewards_last_kick(turn, from) {
                    return LastMove::LastKick;
                }
                if !landings.all.is_empty() {
                    best = LastMove::Turn;
                }
            }
        }
    }
    best
}

/// What is known before any turn is tried, for each outline of the piece.
struct FirstLook<P> {
    fits: [P; 4],
    /// Where it fits, and would not fit one row lower.
    resting: [P; 4],
    /// Where it gets by a straight drop and up to two shifts.
    open: [P; 4],
    /// The resting places that are not yet known to be reached.
    missing: [P; 4],
}

impl<P: Plane> FirstLook<P> {
    #[inline(always)]
    fn of(task: &Task<'_>) -> Self {
        let (survey, empty) = (&task.shapes.survey, [P::splat(0); 4]);
        let (mut fits, mut resting, mut open, mut missing) = (empty, empty, empty, empty);
        for_each!(true, outline in [0, 1, 2, 3] {
            if outline < survey.outline_count.into() {
                let room = fitting::<P>(task, &task.shapes.state(survey.outlines[outline]));
                fits[outline] = room;
                resting[outline] = room.without(room.up(1));
                if task.open_sky {
                    open[outline] = slide(slide(under_sky(room), room), room);
                } else if task.sky_rows > 0 {
                    let low = rows_below::<P>(task.sky_rows);
                    let dropped = under_sky(room.or(P::splat(u16::MAX).without(low))).and(low);
                    open[outline] = slide(slide(dropped, room), room);
                }
                missing[outline] = resting[outline].without(open[outline]);
            }
        });
        Self { fits, resting, open, missing }
    }
}

/// Every place where a shape is in bounds and covers no filled cell.
#[inline(always)]
fn fitting<P: Plane>(task: &Task<'_>, shape: &Cells) -> P {
    let mut fits = P::splat(task.board.full_row() >> (shape.columns() - 1));
    for bit in shape.bits() {
        fits = fits.without(P::load(&task.board.rows, usize::from(bit / 16)).left(bit % 16));
    }
    if task.open_sky {
        // The stack is too low for any turn that matters to hit the ceiling, so it needs no check.
        return fits;
    }
    fits.and(rows_below(task.board.height - shape.rows() + 1))
}

/// The places that a straight drop from the top of the plane passes through.
#[inline(always)]
fn under_sky<P: Plane>(fits: P) -> P {
    let mut covered = P::splat(u16::MAX).without(fits);
    for_each!(true, rows in [1, 2, 4, 8, 15, 15, 15] {
        if rows < 15 || P::ROWS > 16 {
            covered = covered.or(covered.up(-rows));
        }
    });
    fits.without(covered)
}

#[inline(always)]
fn slide<P: Plane>(from: P, fits: P) -> P {
    from.or(from.left(1).or(from.right(1)).and(fits))
}

/// Adds the places one shift or soft drop away.
#[inline(always)]
fn step<P: Plane>(from: P, fits: P) -> P {
    slide(from, fits).or(from.up(-1).and(fits))
}

/// Adds every place that shifts and soft drops lead to.
#[inline(always)]
fn spread<P: Plane>(mut reached: P, fits: P) -> P {
    loop {
        let next = step(reached, fits);
        if next.without(reached).is_empty() {
            return reached;
        }
        reached = next;
    }
}

/// Follows every move until nothing new is reached, or until no resting place is `missing` if
/// `STOPS_EARLY`. Returns the places reached in each state.
#[inline(always)]
fn flood<P: Plane, const CONSTANT: bool, const STOPS_EARLY: bool>(
    task: &Task<'_>,
    fits: &[P; 4],
    mut open: [P; 4],
    missing: &mut [P; 4],
) -> [P; 4] {
    let (shapes, mut reached) = (task.shapes, [P::splat(0); 4]);
    let outline_of = shapes.survey.outline_of;
    // Bits for the states whose turns are still to be tried, and whose new places are to be spread.
    let (mut unturned, mut unspread) = (0u8, 0);
    if task.open_sky || task.sky_rows > 0 {
        unturned = (1 << shapes.states.len()) - 1;
        for_each!(CONSTANT, outline in [0, 1, 2, 3] {
            if outline < shapes.survey.outline_count.into() {
                open[outline] = spread(open[outline], fits[outline]);
                missing[outline] = missing[outline].without(open[outline]);
            }
        });
        for_each!(true, state in [0, 1, 2, 3] {
            reached[state] = open[usize::from(outline_of[state] % 4)];
        });
    }
    if !task.open_sky {
        let (start, state) = (task.start.cells(), task.start.facing() % shapes.states.len() % 4);
        let lowest = start.y() as u8 - task.board.drop_distance(start);
        let column = column::<P>(start.x(), lowest, start.y() as u8);
        reached[usize::from(state)] = reached[usize::from(state)].or(column);
        (unturned, unspread) = (unturned | 1 << state, 1 << state);
    }

    while unturned != 0 && !(STOPS_EARLY && are_empty(missing)) {
        for_each!(CONSTANT, state in [0, 1, 2, 3] {
            if state < shapes.states.len().into() && unturned >> state & 1 == 1 {
                if unspread >> state & 1 == 1 {
                    let outline = usize::from(outline_of[state] % 4);
                    reached[state] = spread(reached[state], fits[outline]);
                    missing[outline] = missing[outline].without(reached[state]);
                }
                unturned &= !(1 << state);
                for_each!(CONSTANT, turn in [Turn::Cw, Turn::Ccw; Turn::Half] {
                    let (to, offset) = shapes.turn(turn, state as u8);
                    let (to, outline) = (usize::from(to % 4), usize::from(outline_of[usize::from(to % 4)] % 4));
                    let unseen = fits[outline].without(reached[to]);
                    if task.turns.has(turn) && !unseen.is_empty() {
                        let turning = Turning::new(reached[state], offset, fits[outline]);
                        let landed = if const { CONSTANT } {
                            turning.srs_landings(shapes.kicks(turn, state as u8)).and(unseen)
                        } else {
                            turning.landings(task, turn, state as u8, unseen).all
                        };
                        if !landed.is_empty() {
                            reached[to] = reached[to].or(landed);
                            missing[outline] = missing[outline].without(landed);
                            if STOPS_EARLY && are_empty(missing) {
                                return reached;
                            }
                            (unturned, unspread) = (unturned | 1 << to, unspread | 1 << to);
                        }
                    }
                });
            }
        });
    }
    reached
}

/// The places in one column, from row `lowest` to row `highest`.
#[inline(always)]
fn column<P: Plane>(x: i8, lowest: u8, highest: u8) -> P {
    rows_below::<P>(highest + 1).without(rows_below(lowest)).and(P::splat(1 << x))
}

#[inline(always)]
fn are_empty<P: Plane>(sets: &[P; 4]) -> bool {
    sets[0].or(sets[1]).or(sets[2]).or(sets[3]).is_empty()
}
