//! Edits: changes that no player could make. Each leaves a state that play could go on from.

use super::buttons::ButtonState;
use super::edit_lists::{MOST_PIECES, MOST_TILES};
use super::event::{EventKind, OnEvent};
use super::input::Input;
use super::input_error::InputError;
use super::mode::Mode;
use super::phase::Phase;
use super::state::Game;
use crate::piece::Piece;
use crate::placement::{ActivePiece, GameOver};
use crate::rules::randomizer::Dealt;
use crate::rules::{RuleChange, Rules};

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
        Err(match input {
            Input::Revive => return self.check_revival(),
            _ if input.is_edit() && self.is_over() => InputError::GameOver,
            Input::SetTile { x, y, .. } => return self.check_cell(x, y),
            Input::SetTiles { tiles } if tiles.iter().len() > MOST_TILES => {
                InputError::TooManyTiles
            }
            Input::SetTiles { tiles } => {
                return tiles.iter().try_for_each(|(x, y, _)| self.check_cell(x, y));
            }
            Input::Rise { holes, .. } if holes == 0 || holes > self.board().full_row().into() => {
                InputError::Holes
            }
            Input::SetLevel { level } if !self.rules.plays_at(level) => InputError::Level,
            Input::SetRule { change } => return self.edited_rules(&change).map(drop),
            Input::SetPiece { piece } => return self.replacement(piece).map(drop),
            Input::SetHold { piece: Some(_) } if !self.rules.hold() => InputError::NoHold,
            Input::SetNext { pieces } if pieces.as_slice().len() > MOST_PIECES => {
                InputError::TooManyPieces
            }
            _ => return Ok(()),
        })
    }

    #[cold]
    #[inline(never)]
    pub(super) fn edit(&mut self, input: &Input, on: OnEvent) -> Result<(), InputError> {
        self.check_edit(*input)?;
        match *input {
            Input::SetTile { x, y, tile } => self.set_tiles([(x, y, tile)].into_iter(), on),
            Input::SetTiles { tiles } => self.set_tiles(tiles.iter(), on),
            Input::Rise { rows, holes } => self.rise(rows, holes, on),
            Input::AddPoints { points } => self.progress.tally.add_points(points),
            Input::AddLines { lines } => self.add_lines(lines, on),
            Input::SetLevel { level } => {
                let before = core::mem::replace(&mut self.progress.tally.level, level);
                self.follow_edited_level(before, on);
            }
            Input::SetRule { change } => {
                let rules = self.edited_rules(&change)?;
                let gain = rules.hash_of(&change).wrapping_sub(self.rules.hash_of(&change));
                self.rule_edits = self.rule_edits.wrapping_add(gain);
                self.change_rules(rules, on);
            }
            Input::SetPiece { piece } => self.put_in_play(self.replacement(piece)?, on),
            Input::SetHold { piece } => self.hold.piece = piece,
            Input::SetNext { pieces } => self.queue.replace_next(pieces.as_slice(), &self.rules),
            Input::CancelGarbage { rows } => {
                self.cancel_garbage(rows.min(self.waiting_garbage()), on)
            }
            Input::SetHandling { handling } => {
                self.buttons.repeat.set_handling(&self.rules, handling, self.gravity.speed)
            }
            Input::End { reason } => {
                self.progress.ending = reason;
                self.end(GameOver::Ended, on);
            }
            Input::Revive => self.revive(on),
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

    fn check_cell(&self, x: i32, y: i32) -> Result<(), InputError> {
        if !self.board().contains(x, y) {
            Err(InputError::OffBoard)
        } else if self.active().is_some_and(|piece| piece.cells().contains(x, y)) {
            Err(InputError::UnderPiece)
        } else {
            Ok(())
        }
    }

    fn edited_rules(&self, change: &RuleChange) -> Result<Rules, InputError> {
        self.rules.edited(change, self.level()).map_err(InputError::Rule)
    }

    /// `piece` as it would enter, in place of the one in play.
    fn replacement(&self, piece: Piece) -> Result<ActivePiece, InputError> {
        self.active().ok_or(InputError::NoPiece)?;
        ActivePiece::enter(&self.rules, self.board(), Dealt::new(piece, 0), None, self.combo())
            .ok_or(InputError::NoRoom)
    }

    fn add_lines(&mut self, lines: u32, on: OnEvent) {
        let before = self.level();
        self.progress.tally.add_lines(&self.rules, lines);
        self.progress.pass_gates(&self.rules, before, self.tick());
        if matches!(self.mode, Mode::Dig { .. }) {
            self.dig.count(lines);
        }
        self.follow_edited_level(before, on);
        if self.is_over() {
            return;
        }
        if self.lines_left() == Some(0) {
            self.end(GameOver::GoalReached, on);
        } else if self.rules.ends_at(self.level()) {
            self.end(GameOver::LastLevel, on);
        }
    }

    fn follow_edited_level(&mut self, before: u32, on: OnEvent) {
        if self.level() != before {
            self.reach_level(on);
            if let Some(rules) = self.rules.after_level(before, self.level()) {
                self.change_rules(rules, on);
            }
        }
    }

    fn check_revival(&self) -> Result<(), InputError> {
        if !self.check_game_over().is_some_and(GameOver::is_loss) {
            return Err(InputError::NotLost);
        }
        let has_other_ending =
            self.time.is_up() || self.lines_left() == Some(0) || !self.rules.plays_at(self.level());
        if has_other_ending { Err(InputError::GameOver) } else { Ok(()) }
    }

    fn revive(&mut self, on: OnEvent) {
        // No release could reach the game while it was over.
        self.buttons = ButtonState::new(&self.rules, self.handling(), self.gravity.speed);
        self.hold.note_lock();
        self.remove_piece(Phase::Waiting, 1);
        self.emit(on, EventKind::Revived);
    }
}
