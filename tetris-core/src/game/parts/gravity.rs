//! Gravity's timer.

use super::timer::{Activity, NEVER, Timer};
use crate::checksum::Checksum;
use crate::gauge::Gauge;
use crate::rules::timing::Speed;
use crate::rules::{GravityTimer, Locking, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gravity {
    /// How far the piece is towards its next row, in the units of `speed`.
    progress: u64,
    /// Worked out from the rules and the level.
    speed: Speed,
    /// What each tick adds: the speed's own step, or 0 in a game with no gravity.
    pull: u64,
}

impl Timer for Gravity {
    #[inline(always)]
    fn count(&mut self, rules: &Rules, activity: Activity, ticks: u64) {
        match activity {
            Activity::Falling => self.progress += ticks * self.pull,
            // As in the arcade, a piece that slides off a ledge starts with one tick's fall in hand.
            Activity::Resting if rules.locking() == Locking::Step => self.progress = self.pull,
            Activity::Waiting | Activity::Resting => self.keep_beat(rules, ticks),
            Activity::SoftDropping => {}
        }
    }

    #[inline(always)]
    fn ticks_left(&self, _rules: &Rules, activity: Activity) -> u64 {
        match activity {
            Activity::Falling if self.pull > 0 => {
                self.speed.per_row.saturating_sub(self.progress).div_ceil(self.pull)
            }
            _ => NEVER,
        }
    }

    /// Gives the same answer as the trait's default method, but with no division.
    #[inline(always)]
    fn is_due(&self, _rules: &Rules, activity: Activity) -> bool {
        activity == Activity::Falling && self.progress >= self.speed.per_row
    }
}

impl Gravity {
    #[inline]
    pub(super) fn new(speed: Speed, is_off: bool) -> Self {
        Self { progress: 0, speed, pull: if is_off { 0 } else { speed.per_tick } }
    }

    /// Whether time never moves or locks a piece in this game.
    #[inline(always)]
    pub(crate) fn is_off(&self) -> bool {
        self.pull == 0
    }

    pub(crate) fn progress(&self) -> u64 {
        self.progress
    }

    pub(crate) fn gauge(&self) -> Gauge {
        Gauge::new(self.progress, self.speed.per_row)
    }

    #[inline]
    pub(crate) fn speed(&self) -> Speed {
        self.speed
    }

    pub(super) fn set_speed(&mut self, rules: &Rules, speed: Speed) {
        let progress =
            if may_owe_rows(rules) { self.progress } else { self.progress % speed.per_row };
        *self = Self { progress, ..Self::new(speed, self.is_off()) };
    }

    /// Counts the tick on which a piece enters, and takes up to `room` of the rows that are due.
    pub(crate) fn pull_on_entry(&mut self, rules: &Rules, room: u64) -> u64 {
        self.progress += self.pull;
        let rows = room.min(self.progress / self.speed.per_row);
        self.progress -= rows * self.speed.per_row;
        self.set_speed(rules, self.speed);
        rows
    }

    /// Takes the whole rows that are due, and keeps the remainder.
    #[inline]
    pub(crate) fn take_rows(&mut self) -> u64 {
        let rows = self.progress / self.speed.per_row;
        self.progress %= self.speed.per_row;
        rows
    }

    /// Restarts a timer that belongs to the piece. One that counts from the start of the game goes on.
    #[inline(always)]
    pub(crate) fn restart_for_piece(&mut self, rules: &Rules) {
        match rules.gravity_timer() {
            GravityTimer::Piece => self.progress = 0,
            GravityTimer::Game => {}
        }
    }

    /// Ticks pass with no gravity. A timer that counts from the start of the game keeps its beat.
    #[inline(always)]
    pub(crate) fn keep_beat(&mut self, rules: &Rules, ticks: u64) {
        match rules.gravity_timer() {
            GravityTimer::Game => {
                self.progress = (self.progress + ticks * self.pull) % self.speed.per_row
            }
            GravityTimer::Piece => {}
        }
    }

    /// A tick of the wait at the start of a game. The piece's timer runs, but stops one tick short of
    /// its deadline, so that at most one row is due when the wait ends.
    pub(crate) fn wait_at_start(&mut self, rules: &Rules) {
        let (per_tick, per_row) = (self.pull, self.speed.per_row);
        match rules.gravity_timer() {
            GravityTimer::Piece => {
                self.progress = (self.progress + per_tick).min(per_row.saturating_sub(per_tick))
            }
            GravityTimer::Game => self.keep_beat(rules, 1),
        }
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let Self { progress, speed: _, pull: _ } = *self;
        sum.add([progress]);
    }
}

/// Whether a piece can be owed whole rows that it had no room to fall.
fn may_owe_rows(rules: &Rules) -> bool {
    rules.locking() == Locking::Step
}

#[cfg(feature = "serde")]
impl Gravity {
    pub(crate) fn store(&self) -> u64 {
        let Self { progress, speed: _, pull: _ } = *self;
        progress
    }

    pub(crate) fn restore(
        &mut self,
        rules: &Rules,
        progress: u64,
    ) -> Result<(), alloc::string::String> {
        self.progress = progress;
        let limit = if may_owe_rows(rules) { 1 << 48 } else { self.speed.per_row };
        crate::forms::impossible::possible(progress < limit, "gravity timer")
    }
}
