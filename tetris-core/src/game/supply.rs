//! Pieces that the caller supplies.

use super::state::Game;
use crate::piece::Piece;
use crate::rules::randomizer::Dealt;

/// The game has no room for a supplied piece. See [`Game::supply_room`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game has no room for a supplied piece")]
#[non_exhaustive]
pub struct SupplyError;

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
    pub fn supply(&mut self, piece: Piece) -> Result<(), SupplyError> {
        if self.supply_room() == 0 {
            return Err(SupplyError);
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
