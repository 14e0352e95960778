//! The search itself. Everything here is inlined into its caller, and uses no closures, so that it
//! is compiled for the caller's instruction set.

use super::plane::Plane;
use super::{Goal, Places, Task};
use crate::board::RowBits;
use crate::cells::Cells;
use crate::piece::Turn;
use crate::rules::kicks::Kicks;

/// A loop that is written out in full if `$unroll`, so that constant tables fold into its code.
macro_rules! for_each {
    ($unroll:expr, $name:ident in [$($value:expr),*] $body:block) => {
        if const { $unroll } {
            $({ let $name = $value; $body })*
        } else {
            for $name in [$($value),*] $body
        }
    };
}

/// `CONSTANT` says that the task is an SRS piece's, with tables that are known as it is compiled.
#[inline(always)]
pub(super) fn run<P: Plane, const CONSTANT: bool>(task: &Task<'_>) -> Places {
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
                open[outline] = slide(slide(under_sky(room.or(P::splat(u16::MAX).without(low))).and(low), room), room);
            }
            missing[outline] = resting[outline].without(open[outline]);
        }
    });
    if CONSTANT && survey.outline_count == 4 {
        // Most of what is left for J, L and T is one turn away, with no kick.
        for_each!(true, from in [0, 1, 2, 3] {
            for_each!(true, turn in [Turn::Cw, Turn::Ccw] {
                let (to, (x, y)) = task.shapes.turn(turn, from);
                let to = usize::from(to % 4);
                open[to] = open[to].or(open[usize::from(from)].moved(x, y).and(fits[to]));
            });
        });
        for_each!(true, outline in [0, 1, 2, 3] {
            open[outline] = step(open[outline], fits[outline]);
            missing[outline] = missing[outline].without(open[outline]);
        });
    }
    if !is_done(task, &missing) {
        let reached = flood::<P, CONSTANT>(task, &fits, open, &mut missing);
        if task.goal == Goal::EveryPlace {
            return Places::of(&reached);
        }
        for_each!(true, outline in [0, 1, 2, 3] {
            resting[outline] = resting[outline].without(missing[outline]);
        });
    }
    Places::of(&resting)
}

/// Every place where a shape is in bounds and covers no filled cell.
#[inline(always)]
fn fitting<P: Plane>(task: &Task<'_>, shape: &Cells) -> P {
    let mut fits = P::splat(task.board.full_row() >> (shape.columns() - 1));
    for bit in shape.bits() {
        fits = fits.without(P::load(&task.board.rows, usize::from(bit / 16)).left(bit % 16));
    }
    if task.open_sky {
        // The ceiling is out of reach of every turn that matters.
        return fits;
    }
    fits.and(rows_below(task.board.height - shape.rows() + 1))
}

/// Every place in the lowest `rows` rows.
#[inline(always)]
fn rows_below<P: Plane>(rows: u8) -> P {
    const STEP: [u16; 100] = {
        let (mut step, mut y) = ([0; 100], 0);
        while y < 48 {
            step[y] = u16::MAX;
            y += 1;
        }
        step
    };
    let window: Option<&RowBits> = STEP[usize::from(48 - rows)..].first_chunk();
    P::load(window.expect("48 rows and their padding follow any start"), 0)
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

/// Follows every move until nothing new is reached, or no resting place is `missing`.
/// Returns the places reached in each state.
#[inline(always)]
fn flood<P: Plane, const CONSTANT: bool>(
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
        let column = rows_below::<P>(start.y() as u8 + 1)
            .without(rows_below(lowest))
            .and(P::splat(1 << start.x()));
        reached[usize::from(state)] = reached[usize::from(state)].or(column);
        (unturned, unspread) = (unturned | 1 << state, 1 << state);
    }

    while unturned != 0 && !is_done(task, missing) {
        for_each!(CONSTANT, state in [0, 1, 2, 3] {
            if state < shapes.states.len().into() && unturned >> state & 1 == 1 {
                if unspread >> state & 1 == 1 {
                    let outline = usize::from(outline_of[state] % 4);
                    reached[state] = spread(reached[state], fits[outline]);
                    missing[outline] = missing[outline].without(reached[state]);
                }
                unturned &= !(1 << state);
                for_each!(CONSTANT, turn in [Turn::Cw, Turn::Ccw, Turn::Half] {
                    let (to, offset) = shapes.turn(turn, state as u8);
                    let (to, outline) = (usize::from(to % 4), usize::from(outline_of[usize::from(to % 4)] % 4));
                    let unseen = fits[outline].without(reached[to]);
                    if task.turns[turn as usize] && !unseen.is_empty() {
                        let kicks = shapes.kicks(turn, state as u8);
                        let landed = turned::<P, CONSTANT>(reached[state], fits[outline], unseen, offset, kicks);
                        if !landed.is_empty() {
                            reached[to] = reached[to].or(landed);
                            missing[outline] = missing[outline].without(landed);
                            if is_done(task, missing) {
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

/// The places in `unseen` where a turn from `sources` lands. Each source stops at the first that fits.
#[inline(always)]
fn turned<P: Plane, const CONSTANT: bool>(
    sources: P,
    fits: P,
    unseen: P,
    offset: (i8, i8),
    kicks: Kicks,
) -> P {
    let (mut unturned, mut landed) = (sources, P::splat(0));
    if CONSTANT {
        for_each!(true, attempt in [0, 1, 2, 3] {
            let (x, y) = attempted(offset, kicks, attempt);
            landed = landed.or(unturned.moved(x, y));
            unturned = unturned.without(fits.moved(-x, -y));
        });
        let (x, y) = attempted(offset, kicks, 4);
        return landed.or(unturned.moved(x, y)).and(unseen);
    }
    // A move costs more when it is not a constant, so one is made only where it leads somewhere new.
    for attempt in 0..kicks.len() + 1 {
        let (x, y) = attempted(offset, kicks, attempt);
        let (fitting, new) = (fits.moved(-x, -y), unseen.moved(-x, -y));
        if !unturned.and(new).is_empty() {
            landed = landed.or(unturned.and(new).moved(x, y));
        }
        unturned = unturned.without(fitting);
        if unturned.is_empty() {
            break;
        }
    }
    landed
}

#[inline(always)]
fn attempted((x, y): (i8, i8), kicks: Kicks, attempt: usize) -> (i8, i8) {
    (x + kicks.attempt(attempt).0, y + kicks.attempt(attempt).1)
}

#[inline(always)]
fn is_done<P: Plane>(task: &Task<'_>, missing: &[P; 4]) -> bool {
    task.goal == Goal::RestingPlaces
        && missing[0].or(missing[1]).or(missing[2]).or(missing[3]).is_empty()
}
