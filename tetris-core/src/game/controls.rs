//! The calls by which a player moves the piece.

use super::event::Event;
use super::input::Input;
use super::state::Game;
use crate::action::{Action, Turn};
use crate::hint::cold_path;
use crate::placement::{IllegalPlacement, Placement};
use crate::rules::Buttons;

impl Game {
    /// Does one action now, like a tap of its button. Returns false, and changes nothing, if the
    /// action cannot be done: a shift into a wall, say.
    ///
    /// ```
    /// use tetris_core::{Action, Game, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// assert!(game.input(Action::Hold, |_event| {}));
    /// assert!(!game.input(Action::Hold, |_event| {})); // only once for each piece
    /// ```
    #[inline(always)]
    pub fn input(&mut self, action: Action, mut on_event: impl FnMut(Event)) -> bool {
        self.act_for_player(action, &mut on_event)
    }

    /// Turns the piece. It tries to turn in place, and then tries each of its kicks in order. It
    /// takes the first place that is not [out of bounds](crate::Board::out_of_bounds) and does not
    /// [overlap](crate::Board::coincides) the stack. Returns false, and changes nothing, if there
    /// is none.
    ///
    /// ```
    /// use tetris_core::{Piece, Rules, Setup, Turn};
    ///
    /// let mut game = Setup::new(Rules::guideline(), 1).queue(&[Piece::T]).start()?;
    /// assert!(game.rotate(Turn::Cw, |_event| {}));
    /// assert_eq!(game.active().unwrap().state(), 1);
    /// assert!(!game.rotate(Turn::Half, |_event| {})); // these rules have no half turn
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[doc(alias("kick", "wall kick"))]
    pub fn rotate(&mut self, turn: Turn, on_event: impl FnMut(Event)) -> bool {
        self.input(turn.action(), on_event)
    }

    /// One step of gravity now, for callers with no clock: the piece falls a row, or locks if it
    /// cannot. It scores no drop points and leaves the gravity timer alone. Between pieces it does
    /// nothing; see [`Game::ticks_until_entry`].
    ///
    /// ```
    /// use tetris_core::{Game, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// let bottom = game.active().unwrap().cells().bottom();
    /// game.step(|_event| {});
    /// assert_eq!(game.active().unwrap().cells().bottom(), bottom - 1);
    /// ```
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
    ///
    /// ```
    /// use tetris_core::{Action, Game, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// game.press(Action::Left, |_event| {});
    /// game.advance(500, |_event| {}); // the shift repeats, as far as the wall
    /// assert_eq!(game.active().unwrap().cells().left(), 0);
    /// ```
    #[inline(always)]
    #[doc(alias("DAS", "keydown"))]
    pub fn press(&mut self, action: Action, mut on_event: impl FnMut(Event)) {
        if !self.buttons.can_press(action) || self.is_over() {
            return cold_path();
        }
        self.buttons.held.set(action, true);
        self.progress.note_input();
        match self.rules.buttons() {
            Buttons::Immediate => self.press_immediately(action, &mut on_event),
            Buttons::Sampled | Buttons::Charged => self.buttons.sampler.tap(action),
        }
    }

    /// A button comes up, and stops repeating. Releasing one that is not held does nothing.
    ///
    /// ```
    /// use tetris_core::{Action, Piece, Rules, Setup};
    ///
    /// let mut game = Setup::new(Rules::guideline(), 1).queue(&[Piece::O]).start()?;
    /// game.press(Action::Left, |_event| {}); // from column 4 to column 3
    /// game.release(Action::Left, |_event| {});
    /// game.advance(500, |_event| {});
    /// assert_eq!(game.active().unwrap().cells().left(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    #[doc(alias = "keyup")]
    pub fn release(&mut self, action: Action, mut on_event: impl FnMut(Event)) {
        if !self.is_held(action) || self.is_over() {
            return cold_path();
        }
        self.buttons.held.set(action, false);
        match self.rules.buttons() {
            Buttons::Immediate => self.release_immediately(action, &mut on_event),
            Buttons::Sampled | Buttons::Charged => {}
        }
    }

    /// [`Input::charge`].
    #[cold]
    fn charge(&mut self, ticks: u32, on: &mut impl FnMut(Event)) {
        if self.is_over() {
            return;
        }
        match self.rules.buttons() {
            Buttons::Immediate => {
                if self.buttons.repeat.shorten_delay(ticks) {
                    self.repeat_instantly(on);
                }
            }
            Buttons::Sampled | Buttons::Charged if ticks < self.rules.repeat_delay().into() => {}
            Buttons::Sampled => self.buttons.charge_sampled(&self.rules),
            Buttons::Charged => self.buttons.charge_charged(&self.rules),
        }
    }

    /// Whether a button is held.
    #[inline]
    pub fn is_held(&self, action: Action) -> bool {
        self.buttons.held.has(action)
    }

    /// Applies an [`Input`]: for example, `Input::press(action)` calls [`Game::press`]. An input
    /// that the game refuses changes nothing.
    ///
    /// ```
    /// use tetris_core::{Action, Game, Input, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// for input in [Input::act(Action::Left), Input::act(Action::HardDrop)] {
    ///     game.apply(input, |_event| {});
    /// }
    /// assert_eq!(game.pieces(), 1);
    /// ```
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
            Input::Charge { ticks } => self.charge(ticks, &mut on_event),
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
    ///
    /// ```
    /// use tetris_core::{Game, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// let placement = game.position().placements(game.rules()).iter().next().unwrap();
    /// game.play(placement, |_event| {})?;
    /// assert!(placement.cells().into_iter().all(|(x, y)| game.board().is_filled(x, y)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// ```
    /// use tetris_core::{Action, Game, Input, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// let placement = game.position().placements(game.rules()).iter().next().unwrap();
    /// let inputs: Vec<Input> = game.inputs_for(placement)?.collect();
    /// assert_eq!(inputs.last(), Some(&Input::act(Action::HardDrop)));
    /// inputs.into_iter().for_each(|input| game.apply(input, |_event| {}));
    /// assert_eq!(game.pieces(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn inputs_for(
        &self,
        placement: Placement,
    ) -> Result<impl Iterator<Item = Input> + use<>, IllegalPlacement> {
        let path = self.position().path(&self.rules, placement)?;
        let step = (!self.rules.drop_locks(self.timers.gravity.is_off())).then_some(Input::Step);
        Ok((0..path.len()).map(move |index| Input::act(path[index])).chain(step))
    }
}
