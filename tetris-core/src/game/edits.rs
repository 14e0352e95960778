//! Edits: changes that no player could make. Each leaves a state that play could go on from.

use super::event::{EventKind, OnEvent};
use super::input::Input;
use super::input_error::InputError;
use super::phase::Phase;
use super::state::Game;
use crate::placement::{ActivePiece, GameOver, LastMove};
use crate::rules::BlockOut;
use crate::tile::Tile;

impl Game {
    /// Says why [`Game::apply`] would refuse an edit, without making it. An input that is not an edit is always `Ok`.
    ///
    /// ```
    /// use tetris_core::{Game, Input, InputError, Rules};
    ///
    /// let game = Game::new(Rules::guideline(), 1);
    /// assert_eq!(game.check_edit(Input::set_tile(10, 0, None)), Err(InputError::OffBoard));
    /// ```
    pub fn check_edit(&self, input: Input) -> Result<(), InputError> {
        let is_covered = |x, y| self.active().is_some_and(|piece| piece.cells().contains(x, y));
        Err(match input {
            _ if input.is_edit() && self.is_over() => InputError::GameOver,
            Input::SetTile { x, y, .. } if !self.board().contains(x, y) => InputError::OffBoard,
            Input::SetTile { x, y, .. } if is_covered(x, y) => InputError::UnderPiece,
            Input::Rise { holes, .. } if holes == 0 || holes > self.board().full_row().into() => {
                InputError::Holes
            }
            Input::SetLevel { level } if !self.rules.plays_at(level) => InputError::Level,
            _ => return Ok(()),
        })
    }

    #[cold]
    #[inline(never)]
    pub(super) fn edit(&mut self, input: Input, on: OnEvent) -> Result<(), InputError> {
        self.check_edit(input)?;
        match input {
            Input::SetTile { x, y, tile } => self.set_tile(x, y, tile, on),
            Input::Rise { rows, holes } => self.rise(rows, holes, on),
            Input::AddPoints { points } => self.progress.tally.add_points(points),
            Input::SetLevel { level } if level == self.level() => {}
            Input::SetLevel { level } => {
                self.progress.tally.level = level;
                self.reach_level(on);
            }
            Input::SetHandling { handling } => {
                self.buttons.repeat.set_handling(&self.rules, handling)
            }
            Input::End { reason } => {
                self.progress.ending = reason;
                self.end(GameOver::Ended, on);
            }
            Input::Act { .. }
            | Input::Press { .. }
            | Input::Release { .. }
            | Input::Step
            | Input::Garbage { .. }
            | Input::Supply { .. }
            | Input::Attack { .. }
            | Input::Charge { .. } => {}
        }
        // The edit may have made room for a held button that moves the piece at once.
        self.after_input(on);
        Ok(())
    }

    fn set_tile(&mut self, x: i32, y: i32, tile: Option<Tile>, on: OnEvent) {
        let was_overlapping = self.is_overlapping();
        self.stack.set(x, y, tile);
        self.emit(on, EventKind::TileSet { x, y, tile });
        let (rows, [tiles, ..]) = self.stack.destroy_lines_keeping_tiles();
        if !rows.is_empty() {
            self.emit(on, EventKind::RowDestroyed { y, tiles });
        }
        let (Some(piece), board) = (self.active(), self.board()) else { return };
        // The piece stays if it can, and otherwise follows the rows down.
        let near = [0, -1].into_iter().find_map(|y| piece.shifted(board, 0, y));
        match if was_overlapping { Some(piece) } else { near.or_else(|| piece.lifted_clear(board)) }
        {
            Some(place) => self.settle_piece(place, on),
            None => self.end(GameOver::BlockOut, on),
        }
    }

    fn rise(&mut self, rows: u32, holes: u32, on: OnEvent) {
        if rows > 0 {
            let stayed = self.stack.raise(rows.try_into().unwrap_or(u8::MAX), holes as u16);
            self.emit(on, EventKind::RowsRose { rows, holes });
            let board = self.board();
            let place = self
                .active()
                .map(|piece| piece.shifted(board, 0, 0).or_else(|| piece.lifted_clear(board)));
            match (stayed, place) {
                (true, Some(Some(place))) => self.settle_piece(place, on),
                (true, None) => {}
                (false, _) | (_, Some(None)) => self.end(GameOver::GarbageOut, on),
            }
        }
    }

    /// Whether the piece entered on top of the stack, as some rules allow, and has not moved out.
    fn is_overlapping(&self) -> bool {
        self.rules.block_out() == BlockOut::Lock
            && self.active().is_some_and(|piece| self.board().coincides(piece.cells()))
    }

    /// After the stack has changed, puts the piece in its new place.
    fn settle_piece(&mut self, moved: ActivePiece, on: OnEvent) {
        let last_move =
            if moved == self.falling.piece { self.falling.last_move } else { LastMove::Other };
        self.timers.reached(moved.cells().y());
        self.move_to(moved, last_move, on);
        if !self.falling.grounded {
            self.phase = Phase::Falling;
        }
    }
}
