//! A frame under [`Buttons::Charged`](crate::rules::Buttons::Charged), in the arcade's order: turn,
//! shift, and then fall and lock.

use super::sampled_state::Frame;
use crate::action::Action;
use crate::game::event::OnEvent;
use crate::game::phase::Phase;
use crate::game::state::Game;
use crate::game::timers::NEVER;

impl Game {
    pub(in crate::game) fn run_charged_frame(&mut self, on: OnEvent) {
        match self.phase {
            Phase::Falling => self.run_frame_in_play(on),
            // The initial turn goes by the buttons of the frame before. The first frame has none before it.
            Phase::Waiting if self.entry_delay == 1 && self.tick() > 1 => {
                self.run_timers(on);
                self.read_frame();
            }
            Phase::Waiting => {
                self.read_frame();
                self.buttons.charger.charge_while_waiting(&self.rules, self.entry_delay - 1);
                self.run_timers(on);
            }
            Phase::Frozen | Phase::Over(_) => {
                self.read_frame();
                self.run_timers(on);
            }
        }
    }

    fn read_frame(&mut self) -> Frame {
        let frame = self.buttons.sampler.read(&self.rules, self.buttons.held, self.time.tick());
        self.buttons.charger.read(frame);
        frame
    }

    fn run_frame_in_play(&mut self, mut on: OnEvent) {
        let (frame, pieces) = (self.read_frame(), self.pieces());
        if let Some(turn) =
            frame.new.first_of(&[Action::RotateCcw, Action::RotateCw, Action::Rotate180])
        {
            self.act(turn, &mut on);
        }
        let direction = self.buttons.charger.direction();
        let was_blocked =
            self.buttons.charger.shift_is_due(&self.rules) && !self.shift(direction, &mut on);
        if let Some(action) = frame.new.first_of(&[Action::Hold, Action::HardDrop]) {
            self.act(action, &mut on);
        }

        if self.phase != Phase::Falling {
            self.timers.keep_beat(&self.rules, &self.gravity, 1);
        } else if frame.held.has(Action::SoftDrop) && direction == 0 {
            self.push_with_gravity(on);
        } else {
            self.run_timers(on);
        }
        if self.pieces() == pieces && !self.is_over() {
            self.buttons.charger.charge(&self.rules, was_blocked);
        }
    }

    /// The piece falls a row more than gravity would take it, and locks if it is then on the ground.
    fn push_with_gravity(&mut self, on: OnEvent) {
        if !self.falling.grounded {
            self.timers.fallen += self.gravity.pull;
            let rows = self.timers.take_rows(&self.gravity);
            self.push_down(rows + 1, on);
        }
        if self.falling.grounded {
            self.lock_by_push(on);
        }
    }

    /// The ticks until the buttons next matter: 1 if they could change anything on the next frame,
    /// and otherwise never.
    pub(in crate::game) fn ticks_until_charged_frame(&self) -> u64 {
        let (held, charger) = (self.buttons.held, &self.buttons.charger);
        let is_steady = match self.phase {
            Phase::Falling if charger.is_fully_charged(&self.rules) => {
                !self.can_shift(charger.direction())
            }
            Phase::Falling => charger.is_idle() && !held.has(Action::SoftDrop),
            Phase::Waiting | Phase::Frozen | Phase::Over(_) => charger.is_idle(),
        };
        if is_steady && !self.buttons.sampler.has_changed(held) { NEVER } else { 1 }
    }
}
