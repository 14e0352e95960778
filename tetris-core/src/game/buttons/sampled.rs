//! A frame under [`Buttons::Sampled`](crate::rules::Buttons::Sampled), in the NES's order: shift,
//! turn, and then push or gravity.

use super::sampled_state::direction;
use crate::action::Action;
use crate::game::event::{EventKind, OnEvent};
use crate::game::phase::Phase;
use crate::game::state::Game;
use crate::game::timers::{Activity, NEVER};

impl Game {
    pub(in crate::game) fn run_sampled_frame(&mut self, mut on: OnEvent) {
        let frame = self.buttons.sampler.read(&self.rules, self.buttons.held, self.time.tick());
        if self.phase != Phase::Falling {
            return self.run_timers(on);
        }

        if let Some(direction) = direction(frame.held)
            && self.buttons.sampler.shift_is_due(&self.rules, frame)
            && !self.shift(direction, &mut on)
        {
            self.buttons.sampler.charge_fully(&self.rules);
        }
        if let Some(turn) =
            frame.new.first_of(&[Action::RotateCw, Action::RotateCcw, Action::Rotate180])
        {
            self.act(turn, &mut on);
        }
        if let Some(action) = frame.new.first_of(&[Action::Hold, Action::HardDrop]) {
            self.act(action, &mut on);
            if self.phase != Phase::Falling {
                return self.timers.keep_beat(&self.rules, &self.gravity, 1);
            }
        }

        if self.buttons.sampler.waits_at_start(frame) {
            self.timers.wait_at_start(&self.rules, &self.gravity, 1);
        } else if self.buttons.sampler.push_is_due(frame) && !self.is_resting() {
            self.push(on);
        } else {
            self.run_timers(on);
        }
    }

    /// A push takes the place of gravity on its frame.
    fn push(&mut self, mut on: OnEvent) {
        self.buttons.sampler.note_push();
        self.timers.keep_beat(&self.rules, &self.gravity, 1);
        self.timers.restart_gravity(&self.rules);
        if self.falling.grounded {
            return self.lock_piece(&mut on);
        }
        self.count_ticks(Activity::SoftDropping, 1);
        self.descend(1, |rows| EventKind::SoftDropped { rows }, on);
    }

    /// The ticks until the buttons next matter: 1 if they could change anything on the next frame,
    /// and otherwise never.
    #[inline]
    pub(in crate::game) fn ticks_until_sampled_frame(&self) -> u64 {
        let (buttons, has_piece) = (&self.buttons, self.phase == Phase::Falling);
        let is_busy = buttons
            .sampler
            .is_busy(&self.rules, buttons.held, has_piece, |way| self.can_shift(way));
        if is_busy { 1 } else { NEVER }
    }
}
