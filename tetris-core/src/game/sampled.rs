//! Held buttons under [`Buttons::Sampled`](crate::rules::Buttons::Sampled): the console's frame.

use super::buttons::ActionSet;
use super::{Event, EventKind, Game, Phase};
use crate::piece::Action;
use crate::rules::{GravityTimer, TICK};

/// A push drops on this frame, counting the press, and then on every second.
pub(crate) const PUSH_FRAME: u8 = 3;

/// The shift that these buttons ask for. Down stops it, and right beats left.
fn direction(held: ActionSet) -> Option<i8> {
    match (held.has(Action::SoftDrop), held.has(Action::Right), held.has(Action::Left)) {
        (false, true, _) => Some(1),
        (false, _, true) => Some(-1),
        _ => None,
    }
}

impl Game {
    #[inline(never)]
    pub(super) fn run_frame(&mut self, on: &mut impl FnMut(Event)) {
        let held = ActionSet(self.buttons.held.0 | core::mem::take(&mut self.buttons.tapped).0);
        let new = ActionSet(held.0 & !core::mem::replace(&mut self.buttons.last_frame, held).0);
        self.buttons.in_start_wait &= self.tick <= self.rules.start_wait.into();
        if self.phase != Phase::Falling {
            return self.run_timers(false, on);
        }

        self.shift_on_frame(held, new, on);
        let first_new =
            |actions: &[Action]| actions.iter().copied().find(|&action| new.has(action));
        if let Some(turn) = first_new(&[Action::RotateCw, Action::RotateCcw, Action::Rotate180]) {
            self.act(turn, on);
        }
        if let Some(action) = first_new(&[Action::Hold, Action::HardDrop]) {
            self.act(action, on);
            if self.phase != Phase::Falling {
                return self.run_game_timer();
            }
        }

        self.buttons.in_start_wait &= !new.has(Action::SoftDrop);
        if self.buttons.in_start_wait {
            // The timer runs on, but at most one drop is owed when the wait ends.
            if self.rules.gravity_timer == GravityTimer::Piece {
                self.gravity = (self.gravity + TICK).min(self.pace.period.saturating_sub(TICK));
            }
            self.run_game_timer();
        } else if self.push_is_due(held, new) && !self.lock_timer_runs() {
            self.push(on);
        } else {
            self.run_timers(false, on);
        }
    }

    fn shift_on_frame(&mut self, held: ActionSet, new: ActionSet, on: &mut impl FnMut(Event)) {
        let Some(direction) = direction(held) else { return };
        let delay = self.rules.repeat_delay;
        self.buttons.repeat_counter = if new.has(Action::Left) || new.has(Action::Right) {
            0
        } else if self.buttons.repeat_counter >= delay - 1 {
            delay - self.rules.repeat_interval
        } else {
            return self.buttons.repeat_counter += 1;
        };
        if !self.shift(direction, on) {
            self.buttons.repeat_counter = delay;
        }
    }

    fn push_is_due(&mut self, held: ActionSet, new: ActionSet) -> bool {
        let buttons = &mut self.buttons;
        if !held.has(Action::SoftDrop) || held.has(Action::Left) || held.has(Action::Right) {
            (buttons.push_counter, buttons.pushes) = (0, 0);
        } else if buttons.push_counter > 0 || new.has(Action::SoftDrop) {
            buttons.push_counter += 1;
        }
        let due = buttons.push_counter == PUSH_FRAME;
        if due {
            buttons.push_counter = 1;
        }
        due
    }

    fn push(&mut self, on: &mut impl FnMut(Event)) {
        self.buttons.pushes = self.buttons.pushes.saturating_add(1);
        self.run_game_timer();
        if self.rules.gravity_timer == GravityTimer::Piece {
            self.gravity = 0;
        }
        if self.falling.grounded {
            return self.lock_piece(on);
        }
        self.falling.stalled += 1;
        let rows = self.descend(1);
        self.emit(on, EventKind::SoftDropped { rows });
    }

    /// A timer that counts from the start of the game keeps its beat on a frame with no gravity.
    fn run_game_timer(&mut self) {
        if self.rules.gravity_timer == GravityTimer::Game {
            self.gravity = (self.gravity + TICK) % self.pace.period;
        }
    }

    /// 1 if the next frame's buttons could change anything, and otherwise as long as can be.
    pub(super) fn ticks_until_busy_frame(&self) -> u64 {
        let buttons = &self.buttons;
        let changed = buttons.tapped.0 != 0 || buttons.held != buttons.last_frame;
        let shifting = direction(buttons.held).is_some_and(|direction| {
            buttons.repeat_counter != self.rules.repeat_delay || self.can_shift(direction)
        });
        let moving = self.phase == Phase::Falling && (shifting || buttons.push_counter > 0);
        if changed || moving || buttons.in_start_wait { 1 } else { u64::MAX }
    }
}
