//! The passing of time: gravity, lock delay and entry delay.
//!
//! `run_tick` is the whole rule. A *quiet* tick is one that would only change counters; `advance`
//! counts how many come next and adds them all at once.

use super::{Event, Game, Phase};
use crate::placement::GameOver;
use crate::rules::{Buttons, GravityTimer, Locking, TICK};

impl Game {
    /// Runs the next `ticks` ticks. Its cost depends on what happens, not on how many they are.
    ///
    /// `advance(a)` and then `advance(b)` equals `advance(a + b)`, events included. To pause, stop
    /// advancing. A [`Clock`](crate::Clock) turns real time into ticks.
    #[inline]
    pub fn advance(&mut self, mut ticks: u64, mut on_event: impl FnMut(Event)) {
        while ticks > 0 && !self.is_over() {
            if ticks > 1 {
                ticks -= self.skip_quiet_ticks(ticks - 1);
            }
            self.run_tick(&mut on_event);
            ticks -= 1;
        }
    }

    /// If no input comes, no event comes before the last of this many ticks. It is `None` after
    /// game over. Advance by it to go from one happening to the next.
    pub fn next_deadline(&self) -> Option<u64> {
        (!self.is_over()).then(|| self.quiet_ticks() + 1)
    }

    #[inline]
    fn run_tick(&mut self, on: &mut impl FnMut(Event)) {
        self.tick += 1;
        if self.rules.buttons == Buttons::Sampled {
            self.run_frame(on);
        } else {
            self.run_timers(self.soft_drop_replaces_gravity(), on);
            if self.buttons.is_repeating() {
                self.run_repeats(on);
            }
        }
        if self.tick == self.pace.last_tick && !self.is_over() {
            self.end(GameOver::TimeUp, on);
        }
    }

    /// One tick of the entry delay, or of gravity and the lock timer.
    #[inline]
    pub(super) fn run_timers(&mut self, without_gravity: bool, on: &mut impl FnMut(Event)) {
        if self.phase == Phase::Waiting || self.lock_timer_runs() {
            return self.run_delay(on);
        }
        self.falling.stalled += 1;
        if !without_gravity {
            self.gravity += TICK;
        }
        if self.gravity >= self.pace.period || self.falling.stalled >= self.pace.stall_limit {
            self.run_gravity(on);
        }
    }

    #[inline(never)]
    fn run_delay(&mut self, on: &mut impl FnMut(Event)) {
        self.count_ticks(1);
        if self.phase == Phase::Waiting {
            if self.entry_wait == 0 {
                self.enter_next(on);
            }
        } else if self.lock_ticks_left() == 0 || self.falling.stalled >= self.pace.stall_limit {
            self.lock_piece(on);
        }
    }

    #[inline(never)]
    fn run_gravity(&mut self, on: &mut impl FnMut(Event)) {
        let rows = self.gravity / self.pace.period;
        self.gravity %= self.pace.period;
        if self.falling.grounded {
            return self.lock_piece(on);
        }
        if rows > 0 {
            self.fall(rows, on);
        }
        if self.falling.stalled >= self.pace.stall_limit {
            if !self.falling.grounded {
                self.fall(u64::MAX, on);
            }
            self.lock_piece(on);
        }
    }

    #[inline]
    pub(super) fn lock_timer_runs(&self) -> bool {
        self.falling.grounded && self.rules.locking == Locking::Delay
    }

    fn lock_ticks_left(&self) -> u64 {
        let spent = self.rules.lock_resets > 0 && self.falling.resets >= self.rules.lock_resets;
        if spent { 0 } else { self.rules.lock_delay.saturating_sub(self.falling.lock_timer).into() }
    }

    /// Adds ticks to the timers of the present phase, without acting on them.
    fn count_ticks(&mut self, ticks: u64) {
        let in_delay = self.phase == Phase::Waiting || self.lock_timer_runs();
        if self.phase == Phase::Waiting {
            self.entry_wait -= ticks as u32;
        } else {
            self.falling.stalled += ticks;
            if in_delay {
                self.falling.lock_timer = self.falling.lock_timer.saturating_add(ticks as u16);
            }
        }
        if !in_delay && !self.soft_drop_replaces_gravity() {
            self.gravity += ticks * TICK;
        } else if self.rules.gravity_timer == GravityTimer::Game {
            self.gravity = (self.gravity + ticks * TICK) % self.pace.period;
        }
    }

    fn quiet_ticks(&self) -> u64 {
        let until_stall = self.pace.stall_limit.saturating_sub(self.falling.stalled);
        let deadline = match self.phase {
            Phase::Waiting => self.entry_wait.into(),
            _ if self.lock_timer_runs() => self.lock_ticks_left().min(until_stall),
            _ if self.soft_drop_replaces_gravity() => until_stall,
            _ => self.pace.period.saturating_sub(self.gravity).div_ceil(TICK).min(until_stall),
        };
        let buttons = match self.rules.buttons {
            Buttons::Immediate => self.ticks_until_repeat(),
            Buttons::Sampled => self.ticks_until_busy_frame(),
        };
        deadline.min(buttons).min(self.pace.last_tick - self.tick).saturating_sub(1)
    }

    fn skip_quiet_ticks(&mut self, most: u64) -> u64 {
        let ticks = self.quiet_ticks().min(most);
        if ticks > 0 {
            self.tick += ticks;
            self.count_ticks(ticks);
            if self.buttons.is_repeating() {
                self.count_repeat_ticks(ticks);
            }
        }
        ticks
    }
}
