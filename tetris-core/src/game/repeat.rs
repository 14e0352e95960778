//! Held buttons under [`Buttons::Immediate`](crate::rules::Buttons::Immediate).

use super::{Event, Game, Phase};
use crate::piece::Action;
use crate::rules::TICK;

impl Game {
    #[inline(always)]
    pub(super) fn press_immediately(&mut self, action: Action, on: &mut impl FnMut(Event)) {
        if let Action::Left | Action::Right = action {
            self.start_shifting(if action == Action::Left { -1 } else { 1 });
        } else if action == Action::SoftDrop {
            self.buttons.dropping = self.handling.soft_drop_factor() != Some(0);
        }
        self.act_for_player(action, on);
    }

    #[inline(always)]
    pub(super) fn release_immediately(&mut self, action: Action, on: &mut impl FnMut(Event)) {
        if action == Action::SoftDrop {
            (self.buttons.dropping, self.buttons.drop_timer) = (false, 0);
        }
        let (repeating, other) = match self.buttons.direction {
            0 => return,
            ..0 => (Action::Left, Action::Right),
            _ => (Action::Right, Action::Left),
        };
        if action != repeating {
            return;
        }
        if self.is_held(other) {
            self.start_shifting(-self.buttons.direction);
            self.repeat_instantly(on);
        } else {
            (self.buttons.direction, self.buttons.repeat_wait) = (0, 0);
        }
    }

    #[inline]
    fn start_shifting(&mut self, direction: i8) {
        self.buttons.direction = direction;
        self.buttons.repeat_wait = match self.pace.repeat_delay {
            0 => self.pace.repeat_interval,
            delay => delay,
        };
    }

    /// A soft drop that restarts gravity stands in for it, so that the two never add up.
    #[inline]
    pub(super) fn soft_drop_replaces_gravity(&self) -> bool {
        self.buttons.dropping && self.can_lower() && self.soft_drop_restarts_gravity()
    }

    #[inline]
    fn can_lower(&self) -> bool {
        self.phase == Phase::Falling && !self.falling.grounded
    }

    pub(super) fn can_shift(&self, direction: i8) -> bool {
        self.phase == Phase::Falling
            && self.falling.piece.shifted(self.board(), direction, 0).is_some()
    }

    /// Thousandths of a tick that each tick adds to the soft drop, while it is timed.
    fn drop_speed(&self) -> Option<u64> {
        let factor = self.handling.soft_drop_factor().filter(|&factor| factor > 0)?;
        (self.buttons.dropping && self.can_lower()).then_some(u64::from(factor) * TICK)
    }

    /// One tick of the held buttons. A repeat only moves the piece: it never locks it.
    #[inline(never)]
    pub(super) fn run_repeats(&mut self, on: &mut impl FnMut(Event)) {
        if self.is_over() {
            return;
        }
        let shift_is_due = self.buttons.repeat_wait == 1;
        self.count_repeat_ticks(1);
        if self.drop_speed().is_some() && self.buttons.drop_timer >= self.pace.period {
            let rows = self.buttons.drop_timer / self.pace.period;
            self.buttons.drop_timer %= self.pace.period;
            self.lower(rows, on);
        }
        if shift_is_due && self.phase == Phase::Falling {
            self.shift(self.buttons.direction, on);
        }
        self.repeat_instantly(on);
    }

    /// Applies the repeats that take no time, until the piece can go no further.
    #[inline]
    pub(super) fn repeat_instantly(&mut self, on: &mut impl FnMut(Event)) {
        let (shifts, drops) = self.instant_repeats();
        if shifts || drops {
            self.slide(shifts, drops, on);
        }
    }

    #[inline]
    fn instant_repeats(&self) -> (bool, bool) {
        let shifts = self.buttons.direction != 0 && self.buttons.repeat_wait == 0;
        (shifts, self.buttons.dropping && self.handling.soft_drop_factor().is_none())
    }

    #[inline(never)]
    fn slide(&mut self, shifts: bool, drops: bool, on: &mut impl FnMut(Event)) {
        while self.phase == Phase::Falling {
            if drops && self.can_lower() {
                self.lower(u64::MAX, on);
            }
            if !(shifts && self.shift(self.buttons.direction, on)) {
                break;
            }
        }
    }

    pub(super) fn count_repeat_ticks(&mut self, ticks: u64) {
        self.buttons.drop_timer += self.drop_speed().map_or(0, |speed| speed * ticks);
        let (wait, interval) =
            (u64::from(self.buttons.repeat_wait), u64::from(self.pace.repeat_interval));
        self.buttons.repeat_wait = match ticks.checked_sub(wait) {
            None => wait - ticks,
            Some(_) if interval == 0 || self.buttons.direction == 0 => 0,
            Some(beyond) => interval - beyond % interval,
        } as u32;
    }

    /// The ticks until a held button next moves the piece.
    pub(super) fn ticks_until_repeat(&self) -> u64 {
        if !self.buttons.is_repeating() {
            return u64::MAX;
        }
        let direction = self.buttons.direction;
        let shift = (direction != 0 && self.can_shift(direction))
            .then_some(self.buttons.repeat_wait.into());
        let drop = match self.drop_speed() {
            Some(speed) => {
                Some(self.pace.period.saturating_sub(self.buttons.drop_timer).div_ceil(speed))
            }
            None => (self.instant_repeats().1 && self.can_lower()).then_some(0),
        };
        shift.unwrap_or(u64::MAX).min(drop.unwrap_or(u64::MAX))
    }
}
