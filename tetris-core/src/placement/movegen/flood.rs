//! The search itself. Everything here is inlined into its caller, and uses no closures, so that it
//! is compiled for the caller's instruction set.

use super::plane::{Plane, rows_below};
use super::task::Task;
use super::turning::Turning;
use super::unroll::for_each;
use crate::action::Turn;
use crate::cells::Cells;
use crate::placement::active::LastMove;
use crate::rules::Rules;

/// A set of places for each outline of the piece.
pub(super) struct Found<P> {
    pub(super) fits: [P; 4],
    /// Where it can come to rest.
    pub(super) resting: [P; 4],
}

/// The places where the piece can come to rest, by outline, or `None` if it may pass below the floor.
///
/// `CONSTANT` says that the task is an SRS piece's, with tables that are known as it is compiled.
#[inline(always)]
pub(super) fn resting_places<P: Plane, const CONSTANT: bool>(task: &Task<'_>) -> Option<Found<P>> {
    let FirstLook { fits, mut resting, open, mut missing } = FirstLook::<P>::of(task);
    if !are_empty(&missing) {
        flood::<P, CONSTANT>(task, &fits, open, &mut missing, true);
        for_each!(true, outline in [0, 1, 2, 3] {
            resting[outline] = resting[outline].without(missing[outline]);
        });
    }
    if may_pass_floor(task, &resting) { None } else { Some(Found { fits, resting }) }
}

/// The same for a task that begins at the board's own floor, and also the places reached in each state. Those are
/// complete unless it `stops_early`.
#[inline(always)]
pub(super) fn from_floor<P: Plane>(task: &Task<'_>, stops_early: bool) -> (Found<P>, [P; 4]) {
    let FirstLook { fits, mut resting, open, mut missing } = FirstLook::<P>::of(task);
    let reached = flood::<P, false>(task, &fits, open, &mut missing, stops_early);
    for outline in 0..4 {
        resting[outline] = resting[outline].without(missing[outline]);
    }
    (Found { fits, resting }, reached)
}

/// The best last move, for a spin, by which the piece can arrive on these cells, given all that [`from_floor`] reached.
#[inline(always)]
pub(super) fn best_last_move<P: Plane>(
    rules: &Rules,
    task: &Task<'_>,
    fits: &[P; 4],
    reached: &[P; 4],
    cells: Cells,
) -> LastMove {
    let (shapes, wanted) =
        (task.shapes, column::<P>(task, cells.x(), cells.y() as u8, cells.y() as u8));
    let mut best = LastMove::Other;
    for from in 0..shapes.states.len() {
        for turn in Turn::ALL {
            let (to, offset) = shapes.turn(turn, from);
            if task.turns.has(turn) && shapes.state(to).mask == cells.mask {
                let fits = fits[usize::from(shapes.survey.outline_of[usize::from(to % 4)] % 4)];
                let landings =
                    Turning::<P, false>::new(reached[usize::from(from % 4)], offset, fits)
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

/// Whether the piece gets within one move of the floor of a window, and there is room for it beneath.
/// Otherwise the rows beneath are sealed off, and the floor is as good as the board's own.
#[inline(always)]
fn may_pass_floor<P: Plane>(task: &Task<'_>, reached: &[P; 4]) -> bool {
    let survey = &task.shapes.survey;
    if task.floor == 0 || union(reached).and(rows_below(survey.plunge)).is_empty() {
        return false;
    }
    let lower = task.with_floor(task.floor.saturating_sub(survey.plunge));
    let mut room = P::splat(0);
    for_each!(true, outline in [0, 1, 2, 3] {
        if outline < survey.outline_count.into() {
            let shape = task.shapes.state(survey.outlines[outline]);
            room = room.or(clear_of(between_walls(task, shape), &lower.filled(), shape.mask));
        }
    });
    !room.and(lower.below(task.floor)).is_empty()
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
        let everywhere = P::splat(u16::MAX);
        let (sky, height) = match task.open_sky {
            true => (everywhere, None),
            false => (task.below(task.sky_rows), Some(task.board.height)),
        };
        let (filled, shadow) = (task.filled::<P>(), shadow_of(task.filled::<P>()[0]));
        for_each!(P::IS_WINDOW, outline in [0, 1, 2, 3] {
            if outline < survey.outline_count.into() {
                let shape = task.shapes.state(survey.outlines[outline]);
                let mut walls = between_walls::<P>(task, shape);
                if let Some(height) = height {
                    walls = walls.and(task.below(height - shape.rows() + 1));
                }
                let room = clear_of(walls, &filled, shape.mask);
                // A cell that is above another is in no shadow unless that one is.
                let dropped = clear_of(walls.and(sky), &shadow, shape.mask & !(shape.mask << 16));
                fits[outline] = room;
                resting[outline] = room.without(room.up(1));
                open[outline] = slide(slide(dropped, room), room);
                missing[outline] = resting[outline].without(open[outline]);
            }
        });
        Self { fits, resting, open, missing }
    }
}

#[inline(always)]
fn between_walls<P: Plane>(task: &Task<'_>, shape: Cells) -> P {
    P::splat(task.board.full_row()).left(shape.columns() - 1)
}

/// Those of some places where none of up to four cells meets an obstacle. The obstacles come moved
/// down by 0 to 3 rows, and the cells as in a shape's mask.
#[inline(always)]
fn clear_of<P: Plane>(mut places: P, obstacles: &[P; 4], mut cells: u64) -> P {
    for _ in 0..4 {
        if cells != 0 {
            let bit = cells.trailing_zeros() as u8;
            places = places.without(obstacles[usize::from(bit / 16)].left(bit % 16));
            cells &= cells - 1;
        }
    }
    places
}

/// The filled cells and all that are beneath one, moved down by 0 to 3 rows.
#[inline(always)]
fn shadow_of<P: Plane>(mut filled: P) -> [P; 4] {
    for_each!(true, rows in [1, 2, 4, 8] {
        filled = filled.or(filled.up(-rows));
    });
    for _ in (16..P::ROWS).step_by(8) {
        filled = filled.or(filled.up(-8));
    }
    [filled, filled.up(-1), filled.up(-2), filled.up(-3)]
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
/// it `stops_early`. Returns the places reached in each state.
#[inline(always)]
fn flood<P: Plane, const CONSTANT: bool>(
    task: &Task<'_>,
    fits: &[P; 4],
    mut open: [P; 4],
    missing: &mut [P; 4],
    stops_early: bool,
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
        let column = column::<P>(task, start.x(), lowest, start.y() as u8);
        reached[usize::from(state)] = reached[usize::from(state)].or(column);
        (unturned, unspread) = (unturned | 1 << state, 1 << state);
    }

    while unturned != 0 && !(stops_early && are_empty(missing)) {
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
                        let turning = Turning::<P, CONSTANT>::new(reached[state], offset, fits[outline]);
                        let landed = if const { CONSTANT } {
                            turning.srs_landings(shapes.kicks(turn, state as u8)).and(unseen)
                        } else {
                            turning.landings(task, turn, state as u8, unseen).all
                        };
                        if !landed.is_empty() {
                            reached[to] = reached[to].or(landed);
                            missing[outline] = missing[outline].without(landed);
                            if stops_early && are_empty(missing) {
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
fn column<P: Plane>(task: &Task<'_>, x: i8, lowest: u8, highest: u8) -> P {
    task.below::<P>(highest + 1).without(task.below(lowest)).and(P::splat(1 << x))
}

#[inline(always)]
fn are_empty<P: Plane>(sets: &[P; 4]) -> bool {
    union(sets).is_empty()
}

#[inline(always)]
fn union<P: Plane>(sets: &[P; 4]) -> P {
    sets[0].or(sets[1]).or(sets[2]).or(sets[3])
}
