//! The search, breadth first from beat to beat.
//!
//! Under fast gravity there are few routes, and it follows them all. Under slow gravity there are very
//! many, but the first to each place nearly always find all that there is to find. So it makes cheap
//! passes first, and stops when its goal is met. In between, an upper bound shows what is out of reach.

use super::found::{Dropper, Found};
use super::group::Group;
use super::log::{Entry, Log};
use super::opening::Start;
use super::steps::{Effort, Steps};

/// How many groups a pass has room for on the stack. The small room is nearly always enough, and is
/// quicker to clear.
const SMALL: usize = 192;
const MEDIUM: usize = 1024;
const LARGE: usize = 4096;
/// The most on the heap, which takes about 200 MB. That is many times what any preset needs.
#[cfg(feature = "alloc")]
const LARGEST: usize = LARGE << 10;

/// What a search is for.
pub(super) trait Goal {
    /// Whether the search can stop.
    fn is_met(&mut self, found: &Found) -> bool;

    /// The quickest pass has not met it, so it is worth some work to ask for less.
    fn narrow(&mut self, _start: &Start, _steps: &Steps<'_>) {}

    /// A step from the entry at `index` has met the goal.
    fn note_route(&mut self, _effort: Effort, _entries: &[Entry], _index: usize) {}
}

/// Never stops a search.
pub(super) struct Everything;

impl Goal for Everything {
    fn is_met(&mut self, _found: &Found) -> bool {
        false
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Met,
    Exhausted,
    OutOfRoom,
}

pub(super) struct Search<'a> {
    start: &'a Start,
    steps: &'a Steps<'a>,
    dropper: Dropper<'a>,
}

impl<'a> Search<'a> {
    #[inline]
    pub(super) fn new(start: &'a Start, steps: &'a Steps<'a>, found: &'a mut Found) -> Self {
        let mut dropper = Dropper::new(&steps.field, found);
        for opening in start.openings() {
            let group = Group::of(opening.piece, opening.timers);
            dropper.drop_from(&steps.field, group.y, group.places, opening.position.last_move);
        }
        Self { start, steps, dropper }
    }

    /// Whether the piece falls on every beat, and only by gravity.
    pub(super) fn is_all_by_gravity(&self) -> bool {
        let Steps { time, beats, has_soft_drops, .. } = self.steps;
        !has_soft_drops && beats.gap() * time.gravity.pull >= time.gravity.speed.per_row
    }

    /// Follows every route if they are few. Returns whether that settled the matter.
    pub(super) fn try_all(&mut self, goal: &mut dyn Goal) -> bool {
        (self.steps.only_resets_count || self.is_all_by_gravity())
            && self.pass::<SMALL>(Effort::Exact, goal) != Outcome::OutOfRoom
    }

    /// Follows more and more routes, until the goal is met or none are left. Returns false if it ran out of
    /// room first.
    pub(super) fn widen(&mut self, goal: &mut dyn Goal) -> bool {
        let mut outcome = Outcome::Exhausted;
        for effort in [Effort::Quick, Effort::Wide, Effort::Exact] {
            if effort == Effort::Wide {
                goal.narrow(self.start, self.steps);
                if goal.is_met(self.dropper.found()) {
                    return true;
                }
            }
            outcome = self.pass::<SMALL>(effort, goal);
            if outcome == Outcome::OutOfRoom {
                outcome = self.pass::<MEDIUM>(effort, goal);
            }
            if outcome == Outcome::OutOfRoom {
                outcome = self.pass::<LARGE>(effort, goal);
            }
            #[cfg(feature = "alloc")]
            if outcome == Outcome::OutOfRoom {
                outcome = self.pass_on_heap(effort, goal);
            }
            // With no gravity, no route to a place is better than the first.
            if outcome == Outcome::Met
                || (effort == Effort::Wide && self.steps.time.gravity.is_off())
            {
                break;
            }
        }
        outcome != Outcome::OutOfRoom
    }

    /// Finds most placements, at little cost.
    pub(super) fn glance(&mut self) {
        let effort = if self.steps.has_soft_drops { Effort::Quick } else { Effort::Wide };
        if !self.try_all(&mut Everything) {
            self.pass::<SMALL>(effort, &mut Everything);
        }
    }

    #[inline(never)]
    fn pass<const ROOM: usize>(&mut self, effort: Effort, goal: &mut dyn Goal) -> Outcome {
        self.pass_in(&mut [Entry::EMPTY; ROOM], &mut [0; 512], effort, goal)
    }

    /// Makes the room larger until it is enough.
    #[cfg(feature = "alloc")]
    #[cold]
    fn pass_on_heap(&mut self, effort: Effort, goal: &mut dyn Goal) -> Outcome {
        let mut room = LARGE;
        loop {
            room *= 4;
            let (mut entries, mut buckets) =
                (alloc::vec![Entry::EMPTY; room], alloc::vec![0; room]);
            match self.pass_in(&mut entries, &mut buckets, effort, goal) {
                Outcome::OutOfRoom if room < LARGEST => {}
                outcome => return outcome,
            }
        }
    }

    #[inline(never)]
    fn pass_in(
        &mut self,
        room: &mut [Entry],
        buckets: &mut [u32],
        effort: Effort,
        goal: &mut dyn Goal,
    ) -> Outcome {
        let (steps, dropper) = (self.steps, &mut self.dropper);
        let mut log = Log::new(room, buckets, steps, effort);
        for opening in self.start.openings() {
            log.open(steps.time.open(opening));
        }
        while let Some((index, group)) = log.take() {
            steps.follow(
                group,
                effort,
                #[inline(always)]
                |next, step| {
                    if let Some(last_move) = step.last_move() {
                        dropper.drop_from(&steps.field, next.y, next.places, last_move);
                    }
                    log.add(next);
                },
            );
            if dropper.news().is_some_and(|found| goal.is_met(found)) {
                goal.note_route(effort, log.entries(), index);
                return Outcome::Met;
            }
            if log.is_full {
                return Outcome::OutOfRoom;
            }
        }
        Outcome::Exhausted
    }
}
