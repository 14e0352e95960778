//! The search itself. Everything here is inlined into its caller, and uses no closures, so that it
//! is compiled for the caller's instruction set.

use super::plane::Plane;
use super::{Goal, Places, Task};
use crate::board::RowBits;
use crate::cells::Cells;
use crate::piece::Turn;

#[inline(always)]
pub(super) fn run<P: Plane>(task: &Task<'_>, places: &mut Places) {
    // A fixed number of outlines keeps their sets in registers. One is too few to be worth a copy
    // of the code, and three too rare; a spare outline is simply empty.
    if task.shapes.survey.outline_count <= 2 {
        run_outlines::<P, 2>(task, places);
    } else {
        run_outlines::<P, 4>(task, places);
    }
}

#[inline(always)]
fn run_outlines<P: Plane, const OUTLINES: usize>(task: &Task<'_>, places: &mut Places) {
    let (survey, empty) = (&task.shapes.survey, P::splat(0));
    let (mut fits, mut resting, mut open, mut missing) =
        ([empty; 4], [empty; 4], [empty; 4], [empty; 4]);
    let mut any_missing = empty;
    for outline in 0..OUTLINES {
        if outline == 0 || outline < survey.outline_count.into() {
            let room = fitting::<P>(task, &task.shapes.state(survey.outlines[outline]));
            fits[outline] = room;
            resting[outline] = room.without(room.up(1));
            if task.open_sky {
                open[outline] = slide(slide(under_sky(room), room), room);
            }
            missing[outline] = resting[outline].without(open[outline]);
            any_missing = any_missing.or(missing[outline]);
        }
    }

    if task.goal == Goal::EveryPlace || !any_missing.is_empty() {
        let reached = flood(task, &fits, &open, &mut missing);
        if task.goal == Goal::EveryPlace {
            for (set, words) in reached.into_iter().zip(&mut places.sets) {
                set.store(words);
            }
            return;
        }
    }
    let mut count = 0;
    for outline in 0..OUTLINES {
        let found = resting[outline].without(missing[outline]);
        found.store(&mut places.sets[outline]);
        count += found.count();
    }
    places.count = count as u16;
}

/// Every place where a shape is in bounds and covers no filled cell.
#[inline(always)]
fn fitting<P: Plane>(task: &Task<'_>, shape: &Cells) -> P {
    let mut fits = P::splat(task.board.full_row() >> (shape.width - 1));
    for bit in shape.bits {
        fits = fits.without(P::load(&task.board.rows, usize::from(bit / 16)).left(bit % 16));
    }
    if task.open_sky {
        // The ceiling is out of reach of every turn that matters.
        return fits;
    }
    fits.and(rows_below(task.board.height - shape.height + 1))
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
    for rows in [1, 2, 4, 8, 16, 32] {
        if rows < P::ROWS as i8 {
            covered = covered.or(covered.up(-rows));
        }
    }
    fits.without(covered)
}

#[inline(always)]
fn slide<P: Plane>(from: P, fits: P) -> P {
    from.or(from.left(1).or(from.right(1)).and(fits))
}

/// Adds every place that shifts and soft drops lead to.
#[inline(always)]
fn spread<P: Plane>(mut reached: P, fits: P) -> P {
    loop {
        let mut next = slide(reached, fits);
        next = next.or(next.up(-1).and(fits));
        if next.without(reached).is_empty() {
            return reached;
        }
        reached = next;
    }
}

/// Follows every move until nothing new is reached, or no resting place is `missing`.
#[inline(always)]
fn flood<P: Plane>(task: &Task<'_>, fits: &[P; 4], open: &[P; 4], missing: &mut [P; 4]) -> [P; 4] {
    let outline_of = task.shapes.survey.outline_of;
    let mut reached = [P::splat(0); 4];
    for state in 0..4 {
        reached[state] = open[usize::from(outline_of[state] % 4)];
    }
    let mut pending = (1u8 << task.shapes.states.len()) - 1;
    if !task.open_sky {
        let start = task.start.cells;
        let lowest = start.y as u8 - task.board.drop_distance(start);
        let column = rows_below::<P>(start.y as u8 + 1).without(rows_below(lowest));
        reached[usize::from(task.start.state % 4)] = column.and(P::splat(1 << start.x));
        pending = 1 << (task.start.state % 4);
    }

    while pending != 0 {
        let state = pending.trailing_zeros() as usize % 4;
        pending &= pending - 1;
        let outline = usize::from(outline_of[state] % 4);
        let sources = spread(reached[state], fits[outline]);
        reached[state] = sources;
        if found_all(task, missing, outline, sources) {
            break;
        }
        for turn in Turn::ALL {
            if !task.rules.allows_turn(turn) {
                continue;
            }
            let (to, offset) = task.shapes.turn(turn, state as u8);
            let to = usize::from(to % 4);
            let outline = usize::from(outline_of[to] % 4);
            let unseen = fits[outline].without(reached[to]);
            if unseen.is_empty() {
                continue;
            }
            let kicks = task.shapes.kicks(turn, state as u8);
            let (mut unturned, mut landed) = (sources, P::splat(0));
            for attempt in 0..kicks.len() + 1 {
                let (x, y) =
                    (offset.0 + kicks.attempt(attempt).0, offset.1 + kicks.attempt(attempt).1);
                landed = landed.or(unturned.moved(x, y));
                unturned = unturned.without(fits[outline].moved(-x, -y));
                if unturned.is_empty() {
                    break;
                }
            }
            landed = landed.and(unseen);
            if !landed.is_empty() {
                reached[to] = reached[to].or(landed);
                pending |= 1 << to;
                if found_all(task, missing, outline, landed) {
                    return reached;
                }
            }
        }
    }
    reached
}

/// Strikes `found` off the missing places, and says whether the search may stop.
#[inline(always)]
fn found_all<P: Plane>(task: &Task<'_>, missing: &mut [P; 4], outline: usize, found: P) -> bool {
    missing[outline] = missing[outline].without(found);
    task.goal == Goal::RestingPlaces
        && missing[0].or(missing[1]).or(missing[2]).or(missing[3]).is_empty()
}
