//! Pieces that the caller supplies.

use super::input_error::InputError;
use super::state::Game;
use crate::piece::Piece;
use crate::rules::randomizer::Dealt;

impl Game {
    /// Adds a piece to the end of a supplied queue. See [`Setup::queue`](crate::Setup::queue).
    ///
    /// ```
    /// use tetris_core::{Action, Piece, Rules, Setup};
    ///
    /// let mut game = Setup::new(Rules::guideline(), 1).queue(&[Piece::T]).start()?;
    /// game.supply(Piece::I)?;
    /// game.input(Action::HardDrop, |_event| {});
    /// assert_eq!(game.active().unwrap().piece(), Piece::I);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn supply(&mut self, piece: Piece) -> Result<(), InputError> {
        self.check_not_over()?;
        if !self.queue.is_supplied() {
            return Err(InputError::DealsOwnPieces);
        }
        if self.queue.room() == 0 {
            return Err(InputError::QueueFull);
        }
        self.queue.push(Dealt::new(piece, 0));
        self.progress.note_input();
        Ok(())
    }

    /// Whether the caller supplies the pieces, in place of the rules' randomizer.
    pub fn has_supplied_queue(&self) -> bool {
        self.queue.is_supplied()
    }

    /// How many more pieces [`Game::supply`] would take now: at most 64, and 0 if the game deals its
    /// own or is over.
    pub fn supply_room(&self) -> usize {
        if self.queue.is_supplied() && !self.is_over() { self.queue.room() } else { 0 }
    }
}
