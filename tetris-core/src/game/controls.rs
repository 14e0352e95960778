//! The calls by which a player moves the piece.

use super::event::Event;
use super::input::Input;
use super::input_error::InputError;
use super::parts::falling::Phase;
use super::state::Game;
use crate::action::{Action, Turn};
use crate::hint::cold_path;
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

    /// Applies an [`Input`]: for example, `Input::press(action)` calls [`Game::press`]. If the game
    /// refuses it, nothing changes and the error says why.
    ///
    /// A press or release is refused only after game over, or if the rules lack the button. An
    /// [`Input::act`] is also refused when the piece cannot move, which is usual in play.
    ///
    /// ```
    /// use tetris_core::{Action, Game, Input, InputError, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// game.apply(Input::act(Action::Hold), |_event| {})?;
    /// assert_eq!(game.apply(Input::act(Action::Hold), |_event| {}), Err(InputError::HoldUsed));
    /// # Ok::<(), InputError>(())
    /// ```
    #[inline]
    pub fn apply(
        &mut self,
        input: Input,
        mut on_event: impl FnMut(Event),
    ) -> Result<(), InputError> {
        self.check_not_over()?;
        match input {
            Input::Act { action } => {
                if !self.input(action, on_event) {
                    return Err(self.why_refused(action));
                }
            }
            Input::Press { action } | Input::Release { action } if !self.rules.allows(action) => {
                return Err(InputError::NotInRules);
            }
            Input::Press { action } => self.press(action, on_event),
            Input::Release { action } => self.release(action, on_event),
            Input::Step if self.active().is_none() => return Err(InputError::NoPiece),
            Input::Step => self.step(on_event),
            Input::Garbage { rows, hole } => self.receive_garbage(rows, hole, on_event)?,
            Input::Supply { piece } => self.supply(piece)?,
            Input::Attack { rows, hole } => self.receive_attack(rows, hole, &mut on_event)?,
            Input::Charge { ticks } => self.charge(ticks, &mut on_event),
            Input::SetTile { .. }
            | Input::Rise { .. }
            | Input::AddPoints { .. }
            | Input::SetLevel { .. }
            | Input::SetHandling { .. }
            | Input::End { .. } => self.edit(input, &mut on_event)?,
        }
        Ok(())
    }

    #[inline]
    pub(super) fn check_not_over(&self) -> Result<(), InputError> {
        if self.is_over() { Err(InputError::GameOver) } else { Ok(()) }
    }

    fn why_refused(&self, action: Action) -> InputError {
        if !self.rules.allows(action) {
            InputError::NotInRules
        } else if self.phase != Phase::Falling {
            InputError::NoPiece
        } else if action == Action::Hold {
            InputError::HoldUsed
        } else {
            InputError::Blocked
        }
    }
}
