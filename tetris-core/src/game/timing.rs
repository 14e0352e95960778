//! The passing of time.
//!
//! `run_tick` is the whole rule for one tick. Most ticks are *quiet*: they only add to the timers.
//! `advance` asks the timers how many quiet ticks come next, and counts them all at once.

use super::event::{Event, EventKind};
use super::parts::falling::{Falling, Phase};
use super::parts::timer::{Activity, Timer};
use super::state::Game;
use crate::placement::{GameOver, LastMove};
use crate::rules::{Buttons, Locking};

impl Game {
    /// Runs the next `ticks` ticks. Its cost depends on what happens, not on how many they are.
    ///
    /// `advance(a)` and then `advance(b)` equals `advance(a + b)`, events included. To pause, stop
    /// advancing. A [`Clock`](crate::Clock) turns real time into ticks.
    ///
    /// The count of ticks ends at `u64::MAX`, with [`GameOver::TimeUp`]. Only a game with no gravity can
    /// wait that long.
    ///
    /// ```
    /// use tetris_core::{Game, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// let bottom = game.active().unwrap().cells().bottom();
    /// game.advance(3000, |_event| {}); // three seconds, at a row a second
    /// assert_eq!(game.active().unwrap().cells().bottom(), bottom - 3);
    /// ```
    #[inline(always)]
    #[doc(alias = "update")]
    pub fn advance(&mut self, ticks: u64, mut on_event: impl FnMut(Event)) {
        if ticks == 1 && self.only_gravity_acts() {
            self.run_tick_of_gravity(&mut on_event);
        } else if !self.hang_in_air(ticks) {
            self.run_ticks(ticks, &mut on_event);
        }
    }

    /// How many ticks from now the game may next change by itself, if no input comes. A frontend
    /// can sleep until then. It is `None` after game over.
    ///
    /// In a game with no gravity nothing may be due at all. It is then 2⁴⁸, which is thousands of
    /// years.
    ///
    /// ```
    /// use tetris_core::{Game, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// game.advance(400, |_event| {});
    /// assert_eq!(game.next_deadline(), Some(600)); // the piece falls a row on tick 1000
    /// ```
    pub fn next_deadline(&self) -> Option<u64> {
        (!self.is_over()).then(|| (self.quiet_ticks(self.activity()) + 1).min(1 << 48))
    }

    /// Whether the piece is in the air, and no button can move it on the next tick.
    #[inline(always)]
    fn only_gravity_acts(&self) -> bool {
        self.rules.buttons() == Buttons::Immediate
            && self.phase == Phase::Falling
            && !self.falling.grounded
            && !self.buttons.repeat.is_repeating()
    }

    /// What is left of `run_tick` when only gravity acts. It is small enough to inline.
    #[inline(always)]
    fn run_tick_of_gravity(&mut self, on: &mut impl FnMut(Event)) {
        self.time.count(1);
        self.run_timers_while(Activity::Falling, on);
        if self.time.ticks_left() == 0 {
            self.reach_time(on);
        }
    }

    /// Counts a frame's ticks at once, if the piece only hangs in the air for all of them. It tries them on a
    /// copy of the timers, which needs no division.
    #[inline(always)]
    fn hang_in_air(&mut self, ticks: u64) -> bool {
        // So few that no timer can overflow.
        const MOST: u64 = 1024;
        if !self.only_gravity_acts() || ticks >= self.time.ticks_left().min(MOST) {
            return false;
        }
        let mut later = self.timers;
        later.count(&self.rules, Activity::Falling, ticks);
        let is_quiet = !later.is_due(&self.rules, Activity::Falling);
        if is_quiet {
            self.time.count(ticks);
            self.timers.count(&self.rules, Activity::Falling, ticks);
        }
        is_quiet
    }

    #[inline]
    fn run_ticks(&mut self, mut ticks: u64, on: &mut impl FnMut(Event)) {
        while ticks > 0 && !self.is_over() {
            if ticks > 1 {
                ticks -= self.skip_quiet_ticks(ticks - 1);
            }
            self.run_tick(on);
            ticks -= 1;
        }
    }

    #[inline]
    fn run_tick(&mut self, on: &mut impl FnMut(Event)) {
        self.time.count(1);
        match self.rules.buttons() {
            Buttons::Immediate => {
                self.run_timers(on);
                if self.buttons.repeat.is_repeating() {
                    self.run_repeats(on);
                }
            }
            Buttons::Sampled => self.run_frame(on),
            Buttons::Charged => self.run_charged_frame(on),
        }
        if self.time.ticks_left() == 0 {
            self.reach_time(on);
        }
    }

    /// Time is up, or gravity grows.
    #[cold]
    fn reach_time(&mut self, on: &mut impl FnMut(Event)) {
        self.time.plan(&self.rules, self.timers.gravity.is_off());
        self.timers.grow_gravity(&self.rules, self.progress.tally.level, self.time.tick());
        if self.time.is_up() && !self.is_over() {
            self.end(GameOver::TimeUp, on);
        }
    }

    #[inline(always)]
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
    #[inline(always)]
    pub(super) fn run_timers(&mut self, on: &mut impl FnMut(Event)) {
        match self.activity() {
            // The usual case gets its own copy of the code, with the other activities compiled out.
            Activity::Falling => self.run_timers_while(Activity::Falling, on),
            activity => self.run_timers_while(activity, on),
        }
    }

    #[inline(always)]
    fn run_timers_while(&mut self, activity: Activity, on: &mut impl FnMut(Event)) {
        self.timers.count(&self.rules, activity, 1);
        if self.timers.is_due(&self.rules, activity) {
            match activity {
                Activity::Waiting => self.end_entry_delay(on),
                Activity::Resting => self.lock_piece(on),
                Activity::Falling | Activity::SoftDropping => self.run_gravity(on),
            }
        }
    }

    #[inline(never)]
    fn end_entry_delay(&mut self, on: &mut impl FnMut(Event)) {
        self.enter_after_lock(on);
        if self.rules.entry_gravity() && self.phase == Phase::Falling {
            self.fall_on_entry(on);
        }
    }

    /// Applies gravity on the tick on which the piece enters. Rows that it has no room to fall are
    /// carried over to the next tick.
    fn fall_on_entry(&mut self, on: &mut impl FnMut(Event)) {
        let room = self.board().drop_distance(self.falling.piece.cells());
        let rows = self.timers.gravity.pull_on_entry(&self.rules, room.into());
        if rows > 0 {
            self.fall(rows, on);
        }
    }

    /// Gravity is due, or the piece has stalled for too long.
    #[inline(never)]
    fn run_gravity(&mut self, on: &mut impl FnMut(Event)) {
        if self.timers.gravity.is_off() {
            return;
        }
        let rows = self.timers.gravity.take_rows();
        if !self.fall_in_open_air(rows, on) {
            self.fall_or_lock(rows, on);
        }
    }

    /// The usual fall, to the piece's lowest row yet but still well above the stack. It restarts the
    /// timers that could lock the piece. Returns false, and does nothing, for any other fall.
    #[inline(always)]
    fn fall_in_open_air(&mut self, rows: u64, on: &mut impl FnMut(Event)) -> bool {
        let y = i64::from(self.falling.piece.cells().y()) - rows as i64;
        if y <= self.board().top.into() || !self.timers.lock_delay.is_lowest(y as i8) {
            return false;
        }
        self.falling = Falling::in_air(self.falling.piece.lowered(rows as u8), LastMove::Other);
        self.timers.note_move(y as i8);
        self.emit(on, EventKind::Fell { rows: rows as u32 });
        true
    }

    #[inline(never)]
    fn fall_or_lock(&mut self, rows: u64, on: &mut impl FnMut(Event)) {
        if self.falling.grounded {
            return self.lock_piece(on);
        }
        if rows > 0 {
            self.fall(rows, on);
        }
        if self.rules.locking() == Locking::Step && self.is_resting() {
            // The tick on which it lands is the first of its rest.
            self.timers.gravity.count(&self.rules, Activity::Resting, 1);
            self.timers.lock_delay.count(&self.rules, Activity::Resting, 1);
            if self.timers.lock_delay.is_due(&self.rules, Activity::Resting) {
                return self.lock_piece(on);
            }
        }
        if self.timers.stall.is_due(&self.rules, Activity::Falling) {
            if !self.falling.grounded {
                self.fall(u64::MAX, on);
            }
            self.lock_piece(on);
        }
    }

    #[inline(always)]
    fn quiet_ticks(&self, activity: Activity) -> u64 {
        let buttons = match self.rules.buttons() {
            Buttons::Immediate => self.ticks_until_repeat(),
            Buttons::Sampled => self.ticks_until_busy_frame(),
            Buttons::Charged => self.ticks_until_charged_frame(),
        };
        self.timers
            .ticks_left(&self.rules, activity)
            .min(buttons)
            .min(self.time.ticks_left())
            .saturating_sub(1)
    }

    /// Counts up to `most` quiet ticks, and returns how many there were.
    fn skip_quiet_ticks(&mut self, most: u64) -> u64 {
        match self.activity() {
            Activity::Falling => self.skip_quiet_ticks_while(Activity::Falling, most),
            activity => self.skip_quiet_ticks_while(activity, most),
        }
    }

    #[inline(always)]
    fn skip_quiet_ticks_while(&mut self, activity: Activity, most: u64) -> u64 {
        let ticks = self.quiet_ticks(activity).min(most);
        if ticks > 0 {
            self.time.count(ticks);
            self.timers.count(&self.rules, activity, ticks);
            if self.buttons.repeat.is_repeating() {
                self.buttons.repeat.count(self.soft_drop_gravity(), ticks);
            }
        }
        ticks
    }
}
