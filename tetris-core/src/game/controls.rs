//! The calls by which a player moves the piece.

use super::event::Event;
use super::input::Input;
use super::state::Game;
use crate::action::{Action, Turn};
use crate::placement::{IllegalPlacement, Placement};
use crate::rules::Buttons;

impl Game {
    /// Does one action now, with no button held. Returns false, and changes nothing, if it is refused.
    #[inline(always)]
    pub fn input(&mut self, action: Action, mut on_event: impl FnMut(Event)) -> bool {
        self.act_for_player(action, &mut on_event)
    }

    /// Turns the piece: it takes the first of (0, 0) and its kicks that is neither
    /// [out of bounds](crate::Board::out_of_bounds) nor [coincides](crate::Board::coincides) with the
    /// stack. Returns false, and changes nothing, if there is none.
    #[inline]
    pub fn rotate(&mut self, turn: Turn, on_event: impl FnMut(Event)) -> bool {
        self.input(turn.action(), on_event)
    }

    /// One step of gravity now, for callers with no clock: the piece falls a row, or locks if it
    /// cannot. It scores no drop points and leaves the gravity timer alone. Between pieces it does
    /// nothing; see [`Game::ticks_until_entry`].
    #[inline]
    pub fn step(&mut self, mut on_event: impl FnMut(Event)) {
        if self.active().is_some() {
            if self.falling.grounded {
                self.lock_piece(&mut on_event);
            } else {
                self.fall(1, &mut on_event);
            }
            self.after_input(&mut on_event);
        }
    }

    /// A button goes down, and stays held until [`Game::release`]. Pressing a held button does
    /// nothing, so the system's key repeat is harmless.
    #[inline]
    pub fn press(&mut self, action: Action, mut on_event: impl FnMut(Event)) {
        if self.is_held(action) || self.is_over() || !self.rules.allows(action) {
            return;
        }
        self.buttons.held.set(action, true);
        self.progress.note_input();
        match self.rules.buttons() {
            Buttons::Immediate => self.press_immediately(action, &mut on_event),
            Buttons::Sampled | Buttons::Charged => self.buttons.sampler.tap(action),
        }
    }

    /// A button comes up.
    #[inline]
    pub fn release(&mut self, action: Action, mut on_event: impl FnMut(Event)) {
        if !self.is_held(action) || self.is_over() {
            return;
        }
        self.buttons.held.set(action, false);
        match self.rules.buttons() {
            Buttons::Immediate => self.release_immediately(action, &mut on_event),
            Buttons::Sampled | Buttons::Charged => {}
        }
    }

    /// Whether a button is held.
    #[inline]
    pub fn is_held(&self, action: Action) -> bool {
        self.buttons.held.has(action)
    }

    /// Makes the call that `input` stands for. One that the game refuses changes nothing.
    #[inline]
    pub fn apply(&mut self, input: Input, mut on_event: impl FnMut(Event)) {
        match input {
            Input::Act { action } => _ = self.input(action, on_event),
            Input::Press { action } => self.press(action, on_event),
            Input::Release { action } => self.release(action, on_event),
            Input::Step => self.step(on_event),
            Input::Garbage { rows, hole } => _ = self.receive_garbage(rows, hole, on_event),
            Input::Supply { piece } => _ = self.supply(piece),
            Input::Attack { rows, hole } => self.receive_attack(rows, hole, &mut on_event),
            Input::SetTile { .. }
            | Input::Rise { .. }
            | Input::AddPoints { .. }
            | Input::SetLevel { .. }
            | Input::SetHandling { .. }
            | Input::End { .. } => self.edit(input, &mut on_event),
        }
    }

    /// Plays a placement from [`Game::position`] by its [`Path`](crate::Path), and locks it.
    /// An illegal one changes nothing. No button should be held, or its repeats may interfere.
    pub fn play(
        &mut self,
        placement: Placement,
        mut on_event: impl FnMut(Event),
    ) -> Result<(), IllegalPlacement> {
        self.inputs_for(placement)?.for_each(|input| self.apply(input, &mut on_event));
        Ok(())
    }

    /// The inputs that [`Game::play`] would apply, to record or send: the placement's path, and a
    /// step if the rules need one to lock it.
    pub fn inputs_for(
        &self,
        placement: Placement,
    ) -> Result<impl Iterator<Item = Input> + use<>, IllegalPlacement> {
        let path = self.position().path(&self.rules, placement)?;
        let step = (!self.rules.drop_locks(self.timers.gravity.is_off())).then_some(Input::Step);
        Ok((0..path.len()).map(move |index| Input::act(path[index])).chain(step))
    }
}
