//! Held buttons under [`Buttons::Immediate`](crate::rules::Buttons::Immediate).

use crate::action::{Action, Effect};
use crate::game::event::OnEvent;
use crate::game::phase::Phase;
use crate::game::state::Game;
use crate::game::timers::{NEVER, Timers};
use crate::rules::timing::Speed;

impl Game {
    #[inline]
    pub(in crate::game) fn release_immediately(&mut self, action: Action, on: OnEvent) {
        if action.effect() == Effect::Shift(self.buttons.repeat.direction()) {
            self.release_repeating_shift(on);
        } else if action == Action::SoftDrop {
            self.buttons.repeat.stop_dropping();
        }
    }

    /// The other shift takes over, if it is held.
    #[inline]
    fn release_repeating_shift(&mut self, on: OnEvent) {
        if self.is_held(Action::Left) || self.is_held(Action::Right) {
            self.buttons.repeat.resume_other_shift();
            self.repeat_instantly(on);
        } else {
            self.buttons.repeat.stop_shifting();
        }
    }

    /// The piece is about to turn, go into hold or lock. A shift that it blocks waits for the cut delay (DCD).
    #[inline(always)]
    pub(in crate::game) fn cut_repeat(&mut self) {
        if self.buttons.repeat.has_cut_delay() {
            self.cut_if_blocked();
        }
    }

    #[cold]
    #[inline(never)]
    fn cut_if_blocked(&mut self) {
        let direction = self.buttons.repeat.direction();
        if direction != 0 && !self.can_shift(direction) {
            self.buttons.repeat.cut();
        }
    }

    /// A soft drop that restarts gravity stands in for it, so that the two never add up.
    #[inline]
    pub(in crate::game) fn soft_drop_replaces_gravity(&self) -> bool {
        self.buttons.repeat.is_dropping()
            && self.can_lower()
            && Timers::soft_drop_restarts_gravity(&self.rules)
    }

    /// The speed that a held soft drop multiplies, or `None` if the piece cannot be lowered.
    #[inline]
    pub(in crate::game) fn soft_drop_gravity(&self) -> Option<Speed> {
        self.can_lower().then_some(self.gravity.speed)
    }

    #[inline]
    fn can_lower(&self) -> bool {
        self.phase == Phase::Falling && !self.falling.grounded
    }

    pub(in crate::game) fn can_shift(&self, direction: i8) -> bool {
        self.phase == Phase::Falling
            && self.falling.piece.shifted(self.board(), direction, 0).is_some()
    }

    /// One tick of the held buttons. A repeat only moves the piece: it never locks it.
    pub(in crate::game) fn run_repeats(&mut self, mut on: OnEvent) {
        if self.is_over() {
            return;
        }
        let (shift_is_due, gravity) =
            (self.buttons.repeat.shifts_next_tick(), self.soft_drop_gravity());
        self.buttons.repeat.count(gravity, 1);
        if let Some(rows) = self.buttons.repeat.take_rows(gravity) {
            self.lower(rows, on);
        }
        if shift_is_due && self.phase == Phase::Falling {
            self.shift(self.buttons.repeat.direction(), &mut on);
        }
        self.repeat_instantly(on);
    }

    /// Applies the repeats that take no time, until the piece can go no further.
    #[inline]
    pub(in crate::game) fn repeat_instantly(&mut self, on: OnEvent) {
        if self.buttons.repeat.has_instant_repeat() {
            self.slide(on);
        }
    }

    #[cold]
    fn slide(&mut self, mut on: OnEvent) {
        let (shifts, drops) =
            (self.buttons.repeat.shifts_instantly(), self.buttons.repeat.drops_instantly());
        while self.phase == Phase::Falling {
            if drops && self.can_lower() {
                self.lower(u64::MAX, on);
            }
            if !(shifts && self.shift(self.buttons.repeat.direction(), &mut on)) {
                break;
            }
        }
    }

    /// The ticks until a held button next moves the piece.
    #[inline]
    pub(in crate::game) fn ticks_until_repeat(&self) -> u64 {
        let repeat = &self.buttons.repeat;
        if !repeat.is_repeating() {
            return NEVER;
        }
        repeat.ticks_left(
            self.soft_drop_gravity(),
            repeat.direction() != 0 && self.can_shift(repeat.direction()),
        )
    }
}
