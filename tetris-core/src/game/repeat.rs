//! Held buttons under [`Buttons::Immediate`](crate::rules::Buttons::Immediate).

use super::event::Event;
use super::parts::falling::Phase;
use super::parts::timer::NEVER;
use super::state::Game;
use crate::action::{Action, Effect};
use crate::hint::cold_path;
use crate::rules::timing::Speed;

impl Game {
    #[inline(always)]
    pub(super) fn press_immediately(&mut self, action: Action, on: &mut impl FnMut(Event)) {
        if let Effect::Shift(direction) = action.effect() {
            self.buttons.repeat.start_shifting(direction);
            // With a call of its own, a shift is not told from the other actions a second time.
            self.act_for_player(action, on);
        } else {
            if action == Action::SoftDrop {
                self.buttons.repeat.start_dropping();
            }
            self.act_for_player(action, on);
        }
    }

    #[inline(always)]
    pub(super) fn release_immediately(&mut self, action: Action, on: &mut impl FnMut(Event)) {
        if action.effect() == Effect::Shift(self.buttons.repeat.direction()) {
            self.release_repeating_shift(on);
        } else if action == Action::SoftDrop {
            self.buttons.repeat.stop_dropping();
        }
    }

    /// The other shift takes over, if it is held.
    #[inline(always)]
    fn release_repeating_shift(&mut self, on: &mut impl FnMut(Event)) {
        if self.is_held(Action::Left) || self.is_held(Action::Right) {
            cold_path();
            self.buttons.repeat.start_shifting(-self.buttons.repeat.direction());
            self.repeat_instantly(on);
        } else {
            self.buttons.repeat.stop_shifting();
        }
    }

    /// A soft drop that restarts gravity stands in for it, so that the two never add up.
    #[inline(always)]
    pub(super) fn soft_drop_replaces_gravity(&self) -> bool {
        self.buttons.repeat.is_dropping() && self.can_lower() && self.soft_drop_restarts_gravity()
    }

    /// The speed that a held soft drop multiplies, or `None` if the piece cannot be lowered.
    #[inline(always)]
    pub(super) fn soft_drop_gravity(&self) -> Option<Speed> {
        self.can_lower().then(|| self.timers.gravity.speed())
    }

    #[inline(always)]
    fn can_lower(&self) -> bool {
        self.phase == Phase::Falling && !self.falling.grounded
    }

    pub(super) fn can_shift(&self, direction: i8) -> bool {
        self.phase == Phase::Falling
            && self.falling.piece.shifted(self.board(), direction, 0).is_some()
    }

    /// One tick of the held buttons. A repeat only moves the piece: it never locks it.
    #[inline(never)]
    pub(super) fn run_repeats(&mut self, on: &mut impl FnMut(Event)) {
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
            self.shift(self.buttons.repeat.direction(), on);
        }
        self.repeat_instantly(on);
    }

    /// Applies the repeats that take no time, until the piece can go no further.
    #[inline(always)]
    pub(super) fn repeat_instantly(&mut self, on: &mut impl FnMut(Event)) {
        if self.buttons.repeat.shifts_instantly() || self.buttons.repeat.drops_instantly() {
            cold_path();
            self.slide(on);
        }
    }

    #[inline(never)]
    fn slide(&mut self, on: &mut impl FnMut(Event)) {
        let (shifts, drops) =
            (self.buttons.repeat.shifts_instantly(), self.buttons.repeat.drops_instantly());
        while self.phase == Phase::Falling {
            if drops && self.can_lower() {
                self.lower(u64::MAX, on);
            }
            if !(shifts && self.shift(self.buttons.repeat.direction(), on)) {
                break;
            }
        }
    }

    /// The ticks until a held button next moves the piece.
    #[inline(always)]
    pub(super) fn ticks_until_repeat(&self) -> u64 {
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
