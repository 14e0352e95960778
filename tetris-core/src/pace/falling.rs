//! What the game's timers do to a group. This is the rule of `game/timing.rs` and `game/actions.rs`,
//! for sets of places. A piece that locks just leaves its group.

use super::field::Field;
use super::group::Group;
use crate::game::Readings;
use crate::rules::{GravityTimer, Locking, Rules};

/// Its ticks are counted from the move's origin.
pub(super) struct Falling<'a> {
    rules: &'a Rules,
    origin: u64,
    level: u32,
    /// What a tick adds to a group's progress until gravity next grows, or 0 with no gravity.
    pub(super) pull: u64,
    pub(super) per_row: u64,
    grows_at: u64,
    pub(super) waits_until: u64,
    pub(super) stall_limit: u64,
}

impl<'a> Falling<'a> {
    pub(super) fn new(rules: &'a Rules, origin: u64, level: u32, readings: &Readings) -> Self {
        let growth = readings.speed.and_then(|_| rules.next_growth(origin));
        Self {
            rules,
            origin,
            level,
            pull: readings.speed.map_or(0, |speed| speed.per_tick),
            per_row: readings.speed.map_or(1, |speed| speed.per_row),
            grows_at: growth.map_or(u64::MAX, |tick| tick - origin),
            waits_until: readings.waits_until.saturating_sub(origin),
            stall_limit: readings.stall_limit,
        }
    }

    /// Whether the game is still in the wait at its start.
    pub(super) fn waits(&self) -> bool {
        self.waits_until > 0
    }

    pub(super) fn grows(&self) -> bool {
        self.grows_at < u64::MAX
    }

    /// Whether gravity's timer belongs to the piece, and so can be restarted.
    #[inline(always)]
    pub(super) fn restarts(&self) -> bool {
        self.rules.gravity_timer() == GravityTimer::Piece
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
        let (has_delay, resets) =
            (self.rules.locking() == Locking::Delay, self.rules.lock_resets());
        if has_delay && group.spent > 0 && resets > 0 {
            (group.spent, group.rested) = (group.spent.min(resets.into()) + 1, 0);
        }
        self.reach_row(&mut group, y);
        let mut landed = group.with(0);
        if has_delay && (group.spent == 0 || (self.restarts() && group.progress > 0)) {
            landed.places = field.grounded(y, group.places);
            group.places ^= landed.places;
            self.touch_down(&mut landed);
        }
        for part in [group, landed] {
            if part.places != 0 {
                give(part);
            }
        }
    }

    /// Takes a group that is in the air down a row, and splits off those that land.
    #[inline(always)]
    pub(super) fn descend(&self, field: &Field<'_>, group: &mut Group) -> Option<Group> {
        self.reach_row(group, group.y - 1);
        if self.rules.locking() == Locking::Step {
            group.rested = 0;
        }
        let mut landed = group.with(field.grounded(group.y, group.places));
        if landed.places == 0 {
            return None;
        }
        group.places ^= landed.places;
        if self.rules.locking() == Locking::Delay {
            self.touch_down(&mut landed);
        }
        Some(landed)
    }

    #[inline(always)]
    fn reach_row(&self, group: &mut Group, y: i8) {
        group.y = y;
        if y < group.lowest {
            (group.lowest, group.stalled, group.spent) = (y, 0, 0);
            if self.rules.locking() != Locking::Step {
                group.rested = 0;
            }
        }
    }

    #[inline(always)]
    fn touch_down(&self, group: &mut Group) {
        group.spent = group.spent.max(1);
        if self.restarts() {
            group.progress = 0;
        }
    }

    /// The tick on which a group that is in the air at `now` falls a row, unless gravity grows first.
    pub(super) fn next_fall(&self, group: &Group, now: u64) -> u64 {
        (now + self.ticks_to_fall(group, self.pull_after(now).0)).max(self.waits_until + 1)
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
        if now == end || self.pull == 0 {
            return give(group);
        }
        let (pull, grows_at) = self.pull_after(now);
        let stop = end.min(grows_at);
        if now < self.waits_until {
            let stop = stop.min(self.waits_until);
            let progress = group.progress + (stop - now) * pull;
            group.progress = match self.restarts() {
                true => progress.min(self.per_row.saturating_sub(pull)),
                false => progress % self.per_row,
            };
            return self.run(field, group, stop, end, give);
        }
        let mut go_on =
            |group| if stop == end { give(group) } else { self.run(field, group, stop, end, give) };

        let mut resting = group.with(field.grounded(group.y, group.places));
        group.places ^= resting.places;
        if resting.places != 0 && self.rest(&mut resting, stop - now, pull) {
            go_on(resting);
        }
        while group.places != 0 {
            let ticks = self.ticks_to_fall(&group, pull);
            let quiet = (ticks - 1).min(stop - now);
            group.stall(quiet);
            if quiet > 0 && self.has_stalled(&group) {
                return;
            }
            if ticks > stop - now {
                group.progress += quiet * pull;
                return go_on(group);
            }
            now += ticks;
            group.stall(1);
            group.progress += ticks * pull;
            let rows = group.progress / self.per_row;
            group.progress %= self.per_row;
            for _ in 0..rows {
                if let Some(mut landed) = self.descend(field, &mut group) {
                    if self.land(&mut landed, pull) && self.rest(&mut landed, stop - now, pull) {
                        go_on(landed);
                    }
                    if group.places == 0 {
                        return;
                    }
                }
            }
            if self.has_stalled(&group) {
                return;
            }
        }
    }

    /// The end of the tick on which gravity lands a group. Returns whether it is still in play.
    #[inline(always)]
    fn land(&self, group: &mut Group, pull: u64) -> bool {
        if self.rules.locking() == Locking::Step {
            (group.progress, group.rested) = (pull, 1);
            if self.rules.lock_delay() == 1 {
                return false;
            }
        }
        !self.has_stalled(group)
    }

    /// Runs ticks on the ground. Returns whether the group is still in play.
    #[inline(always)]
    fn rest(&self, group: &mut Group, ticks: u64, pull: u64) -> bool {
        if ticks == 0 {
            return true;
        }
        group.stall(ticks);
        let resets = u16::from(self.rules.lock_resets());
        match self.rules.locking() {
            Locking::Gravity => {
                group.progress += ticks * pull;
                return group.progress < self.per_row && !self.has_stalled(group);
            }
            Locking::Delay if resets > 0 && group.spent > resets => return false,
            Locking::Delay if self.restarts() => {}
            Locking::Delay => group.progress = (group.progress + ticks * pull) % self.per_row,
            Locking::Step => group.progress = pull,
        }
        let rested = u64::from(group.rested) + ticks;
        group.rested = rested as u16;
        rested < self.rules.lock_delay().into() && !self.has_stalled(group)
    }

    #[inline(always)]
    fn has_stalled(&self, group: &Group) -> bool {
        u64::from(group.stalled) >= self.stall_limit
    }

    #[inline(always)]
    fn ticks_to_fall(&self, group: &Group, pull: u64) -> u64 {
        let left = self.per_row.saturating_sub(group.progress);
        if left <= pull { 1 } else { left.div_ceil(pull) }
    }

    /// The pull of the ticks after `now`, and the last tick that has it.
    #[inline(always)]
    fn pull_after(&self, now: u64) -> (u64, u64) {
        if now < self.grows_at { (self.pull, self.grows_at) } else { self.grown_pull(now) }
    }

    #[cold]
    fn grown_pull(&self, now: u64) -> (u64, u64) {
        let (rules, tick) = (self.rules, self.origin.saturating_add(now));
        let speed = rules.grown_speed(rules.speed_at(self.level), tick);
        (speed.per_tick, rules.next_growth(tick).map_or(u64::MAX, |next| next - self.origin))
    }
}
