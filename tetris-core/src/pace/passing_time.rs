//! Runs a group's [`Timers`](crate::game::Timers) as a game would. Where its places come to differ, because
//! some have landed, the group splits. A piece that locks just leaves its group.

use super::field::Field;
use super::group::Group;
use super::opening::{Opening, Start};
use crate::game::{Activity, Gravity};
use crate::rules::{Locking, Rules};

/// Its ticks are counted from the move's origin.
pub(super) struct PassingTime<'a> {
    rules: &'a Rules,
    origin: u64,
    level: u32,
    /// Gravity until it next grows.
    pub(super) gravity: Gravity,
    grows_at: u64,
    /// The last tick of the wait at the start of the game, or 0.
    pub(super) waits_until: u64,
    /// Whether the backstop against stalling is left out, because no route can meet it.
    never_stalls: bool,
}

impl<'a> PassingTime<'a> {
    pub(super) fn new(rules: &'a Rules, start: &Start) -> Self {
        let (origin, opening) = (start.origin, start.any_opening());
        let growth = rules.next_growth(origin).filter(|_| !opening.gravity.is_off());
        let never_stalls =
            growth.is_none() && start.openings().all(|opening| never_stalls(rules, opening));
        let stall_limit = if never_stalls { u64::MAX } else { opening.gravity.stall_limit };
        Self {
            rules,
            origin,
            level: opening.position.level(),
            gravity: Gravity { stall_limit, ..opening.gravity },
            grows_at: growth.map_or(u64::MAX, |tick| tick - origin),
            waits_until: opening.waits_until.saturating_sub(origin),
            never_stalls,
        }
    }

    /// The group with which a search begins.
    pub(super) fn open(&self, opening: &Opening) -> Group {
        let mut group = Group::of(opening.piece, opening.timers);
        if self.never_stalls {
            // No move then reaches a new lowest row, so groups stay alike however they have turned.
            (group.timers.lowest, group.timers.stalled) = (i8::MIN, 0);
        }
        group
    }

    pub(super) fn grows(&self) -> bool {
        self.grows_at < u64::MAX
    }

    /// Gives the group after a shift or a turn has taken it to row `y`. It may come in two parts.
    #[inline(always)]
    pub(super) fn after_move(
        &self,
        field: &Field<'_>,
        mut group: Group,
        y: i8,
        mut give: impl FnMut(Group),
    ) {
        group.y = y;
        group.timers.moved(self.rules, y);
        // Moves beyond the last reset change nothing, so such groups are made alike.
        group.timers.resets = group.timers.resets.min(self.rules.lock_resets());
        let mut landed = self.touched_down(group.with(0));
        let (before, after) = (group.timers, landed.timers);
        if (before.has_been_grounded, before.fallen) != (after.has_been_grounded, after.fallen) {
            landed.places = field.grounded(y, group.places);
            group.places ^= landed.places;
        }
        if group.places != 0 {
            give(group);
        }
        if landed.places != 0 {
            give(landed);
        }
    }

    /// Takes a group that is in the air down a row, and splits off those that land.
    #[inline(always)]
    pub(super) fn descend(&self, field: &Field<'_>, group: &mut Group) -> Option<Group> {
        group.y -= 1;
        group.timers.descended(self.rules, group.y);
        let landed = field.grounded(group.y, group.places);
        group.places ^= landed;
        (landed != 0).then(|| self.touched_down(group.with(landed)))
    }

    /// Only a delay that moves can reset makes use of a landing, so under other rules groups stay whole.
    #[inline(always)]
    fn touched_down(&self, mut group: Group) -> Group {
        if self.rules.locking() == Locking::Delay {
            group.timers.landed(self.rules, &self.gravity);
        }
        group
    }

    /// The tick on which a group that is in the air at `now` falls a row, unless gravity grows first.
    pub(super) fn next_fall(&self, group: &Group, now: u64) -> u64 {
        let ticks = self.gravity_after(now).0.speed.ticks_to_next_row(group.timers.fallen);
        (now + ticks.max(1)).max(self.waits_until + 1)
    }

    /// Runs the ticks after `now` up to `end`, and gives the parts of the group that are still in play.
    pub(super) fn run(
        &self,
        field: &Field<'_>,
        mut group: Group,
        mut now: u64,
        end: u64,
        give: &mut impl FnMut(Group),
    ) {
        if now == end || self.gravity.is_off() {
            return give(group);
        }
        let (rules, (gravity, grows_at)) = (self.rules, self.gravity_after(now));
        let stop = end.min(grows_at);
        if now < self.waits_until {
            let stop = stop.min(self.waits_until);
            group.timers.wait_at_start(rules, &gravity, stop - now);
            return self.run(field, group, stop, end, give);
        }
        let mut go_on =
            |group| if stop == end { give(group) } else { self.run(field, group, stop, end, give) };
        let on_ground =
            if gravity.has_lock_delay(rules) { Activity::Resting } else { Activity::Falling };
        let lasts = |group: &mut Group, ticks| {
            ticks == 0 || !group.timers.run(rules, &gravity, on_ground, ticks)
        };

        let mut resting = group.with(field.grounded(group.y, group.places));
        group.places ^= resting.places;
        if resting.places != 0 && lasts(&mut resting, stop - now) {
            go_on(resting);
        }
        while group.places != 0 {
            let ticks =
                group.timers.ticks_left(rules, &gravity, Activity::Falling).max(1).min(stop - now);
            now += ticks;
            if ticks == 0 || !group.timers.run(rules, &gravity, Activity::Falling, ticks) {
                return go_on(group);
            }
            for _ in 0..group.timers.take_rows(&gravity) {
                if let Some(mut landed) = self.descend(field, &mut group) {
                    if !landed.timers.end_fall(rules, &gravity, true)
                        && lasts(&mut landed, stop - now)
                    {
                        go_on(landed);
                    }
                    if group.places == 0 {
                        return;
                    }
                }
            }
            if group.timers.end_fall(rules, &gravity, false) {
                return;
            }
        }
    }

    /// The gravity of the ticks after `now`, and the last tick that has it.
    #[inline(always)]
    fn gravity_after(&self, now: u64) -> (Gravity, u64) {
        if now < self.grows_at { (self.gravity, self.grows_at) } else { self.grown_gravity(now) }
    }

    #[cold]
    fn grown_gravity(&self, now: u64) -> (Gravity, u64) {
        let tick = self.origin.saturating_add(now);
        let grows_at = self.rules.next_growth(tick).map_or(u64::MAX, |next| next - self.origin);
        (Gravity::new(self.rules, self.level, tick, false), grows_at)
    }
}

/// Whether the piece's lowest row matters only to the backstop, and the piece must get lower or lock in time:
/// no kick lifts it, and no move restores its lock delay.
fn never_stalls(rules: &Rules, Opening { piece, timers, gravity, .. }: &Opening) -> bool {
    let survey = &rules.shapes(piece.piece()).survey;
    // Each tick of rest may restart its fall.
    let falls_a_row = match rules.locking() {
        Locking::Gravity => 1,
        Locking::Step => 2 * u64::from(rules.lock_delay()) + 1,
        Locking::Delay => return false,
    };
    let ticks_a_row = falls_a_row * gravity.speed.ticks_to_next_row(0);
    let rows = u64::from(piece.cells().y().abs_diff(timers.lowest))
        + u64::from(survey.highest_bottom.abs_diff(survey.bottom))
        + 2;
    survey.climb == 0
        && timers.resets == 0
        && timers.stalled + rows * ticks_a_row < gravity.stall_limit
}
