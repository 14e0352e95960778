//! What one tick does. `shortcuts` counts the ticks on which nothing happens, many at a time.

use super::event::OnEvent;
use super::gravity::Gravity;
use super::phase::Phase;
use super::state::Game;
use super::timers::Activity;
use crate::placement::GameOver;
use crate::rules::Buttons;

impl Game {
    #[inline]
    pub(super) fn run_tick(&mut self, on: OnEvent) {
        self.time.count(1);
        match self.rules.buttons() {
            Buttons::Immediate => {
                self.run_timers(on);
                if self.buttons.repeat.is_repeating() {
                    self.run_repeats(on);
                }
            }
            Buttons::Sampled => self.run_sampled_frame(on),
            Buttons::Charged => self.run_charged_frame(on),
        }
        if self.time.ticks_left() == 0 {
            self.reach_time(on);
        }
    }

    /// Time is up, gravity grows, or garbage has arrived.
    #[cold]
    fn reach_time(&mut self, on: OnEvent) {
        if !self.is_over() {
            self.report_arrivals(on);
        }
        self.plan_time();
        self.update_gravity();
        if self.time.is_up() && !self.is_over() {
            self.end(GameOver::TimeUp, on);
        }
    }

    /// Finds the next tick for `reach_time`.
    #[inline(never)]
    pub(super) fn plan_time(&mut self) {
        self.time.arrival = self.garbage.next_arrival(self.tick());
        self.time.plan(&self.rules, self.gravity.is_off());
    }

    /// The rules or the garbage have changed. If this tick has yet to `reach_time`, that will plan.
    pub(super) fn plan_time_again(&mut self) {
        if self.time.ticks_left() > 0 {
            self.plan_time();
        }
    }

    #[inline]
    pub(super) fn update_gravity(&mut self) {
        self.set_gravity(self.gravity.is_off());
    }

    #[inline(never)]
    pub(super) fn set_gravity(&mut self, is_off: bool) {
        self.gravity = Gravity::new(&self.rules, self.level(), self.tick(), is_off);
        self.buttons.repeat.follow_gravity(&self.rules, self.gravity.speed);
    }

    #[inline]
    pub(super) fn activity(&self) -> Activity {
        if self.phase == Phase::Waiting {
            Activity::Waiting
        } else if self.is_resting() {
            Activity::Resting
        } else if self.soft_drop_replaces_gravity() {
            Activity::SoftDropping
        } else {
            Activity::Falling
        }
    }

    /// Counts one tick, and acts if a timer is due.
    #[inline]
    pub(super) fn run_timers(&mut self, mut on: OnEvent) {
        let activity = self.activity();
        if self.count_ticks(activity, 1) {
            match activity {
                Activity::Waiting => self.end_entry_delay(on),
                Activity::Resting => self.lock_piece(&mut on),
                Activity::Falling | Activity::SoftDropping => self.run_gravity(on),
            }
        }
    }

    /// Returns whether the entry delay or a timer of the piece is then due.
    #[inline(always)]
    pub(super) fn count_ticks(&mut self, activity: Activity, ticks: u64) -> bool {
        let is_due = self.timers.run(&self.rules, &self.gravity, activity, ticks);
        if activity == Activity::Waiting {
            self.entry_delay -= ticks as u32;
            return self.entry_delay == 0;
        }
        is_due
    }

    fn end_entry_delay(&mut self, on: OnEvent) {
        self.enter_after_lock(on);
        if self.rules.entry_gravity() && self.phase == Phase::Falling {
            let room = self.board().drop_distance(self.falling.piece.cells());
            let rows = self.timers.pull_on_entry(&self.rules, &self.gravity, room.into());
            if rows > 0 {
                self.fall(rows, on);
            }
        }
    }

    /// Gravity is due, or the piece has stalled for too long.
    fn run_gravity(&mut self, mut on: OnEvent) {
        if self.gravity.is_off() {
            return;
        }
        let rows = self.timers.take_rows(&self.gravity);
        if self.falling.grounded {
            return self.lock_piece(&mut on);
        }
        if rows > 0 {
            self.fall(rows, on);
        }
        if self.timers.end_fall(&self.rules, &self.gravity, self.falling.grounded) {
            if !self.falling.grounded {
                self.fall(u64::MAX, on);
            }
            self.lock_piece(&mut on);
        }
    }
}
