//! A frame under [`Buttons::Sampled`](crate::rules::Buttons::Sampled), in the NES's order: shift,
//! turn, and then push or gravity.

use super::event::{Event, EventKind};
use super::parts::falling::Phase;
use super::parts::sampler::direction;
use super::parts::timer::{Activity, NEVER, Timer};
use super::state::Game;
use crate::action::Action;

impl Game {
    #[inline(never)]
    pub(super) fn run_frame(&mut self, on: &mut impl FnMut(Event)) {
        let frame = self.buttons.sampler.read(&self.rules, self.buttons.held, self.time.tick());
        if self.phase != Phase::Falling {
            return self.run_timers(on);
        }

        if let Some(direction) = direction(frame.held)
            && self.buttons.sampler.shift_is_due(&self.rules, frame)
            && !self.shift(direction, on)
        {
            self.buttons.sampler.charge_fully(&self.rules);
        }
        if let Some(turn) =
            frame.new.first_of(&[Action::RotateCw, Action::RotateCcw, Action::Rotate180])
        {
            self.act(turn, on);
        }
        if let Some(action) = frame.new.first_of(&[Action::Hold, Action::HardDrop]) {
            self.act(action, on);
            if self.phase != Phase::Falling {
                return self.timers.gravity.keep_beat(&self.rules, 1);
            }
        }

        if self.buttons.sampler.waits_at_start(frame) {
            self.timers.gravity.wait_at_start(&self.rules);
        } else if self.buttons.sampler.push_is_due(frame) && !self.is_resting() {
            self.push(on);
        } else {
            self.run_timers(on);
        }
    }

    /// A push takes the place of gravity on its frame.
    fn push(&mut self, on: &mut impl FnMut(Event)) {
        self.buttons.sampler.note_push();
        self.timers.gravity.keep_beat(&self.rules, 1);
        self.timers.gravity.restart_for_piece(&self.rules);
        if self.falling.grounded {
            return self.lock_piece(on);
        }
        self.timers.stall.count(&self.rules, Activity::SoftDropping, 1);
        let rows = self.descend(1);
        self.emit(on, EventKind::SoftDropped { rows });
        self.report_landing(self.falling.grounded, on);
    }

    /// The ticks until the buttons next matter: 1 if they could change anything on the next frame,
    /// and otherwise never.
    #[inline(always)]
    pub(super) fn ticks_until_busy_frame(&self) -> u64 {
        let (buttons, has_piece) = (&self.buttons, self.phase == Phase::Falling);
        let is_busy = buttons
            .sampler
            .is_busy(&self.rules, buttons.held, has_piece, |way| self.can_shift(way));
        if is_busy { 1 } else { NEVER }
    }
}
