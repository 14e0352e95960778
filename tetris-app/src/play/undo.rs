//! Taking back pieces.
//!
//! An earlier state is found by playing the replay again. To keep that short in a long game, the replay
//! is split into chapters, each of which starts from a copy of the game, and only the last chapter is
//! played again. The chapters are joined into one replay afterwards.

use std::mem;

use tetris_core::replay::Replay;
use tetris_core::{Game, Input};

use super::state::Play;

/// A chapter ends at the first lock after this many inputs and timed events.
const CHAPTER_STEPS: u32 = 256;

/// Why a piece cannot be taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UndoError {
    #[error("a piece cannot be taken back in a match")]
    Match,
    #[error("a piece cannot be taken back in a game that is not being recorded")]
    NotRecording,
}

impl Play {
    /// Goes back to just after the lock before last, or to the start, and cuts the replay to match. It
    /// works after game over too. The game is not ranked afterwards.
    pub fn undo(&mut self) -> Result<(), UndoError> {
        Rewinder::new(self).undo()
    }
}

/// Takes back any number of pieces, with play in between, at a cost that does not grow with the game.
/// The play's own replay is only the last chapter until this is dropped.
pub(crate) struct Rewinder<'a> {
    pub(crate) play: &'a mut Play,
    earlier_chapters: Vec<Replay>,
}

impl<'a> Rewinder<'a> {
    pub(crate) fn new(play: &'a mut Play) -> Self {
        Self { play, earlier_chapters: Vec::new() }
    }

    /// As [`Play::undo`].
    pub(crate) fn undo(&mut self) -> Result<(), UndoError> {
        if self.play.opponent().is_some() {
            return Err(UndoError::Match);
        }
        let pieces = self.play.game().pieces().saturating_sub(1);
        let mut chapter = self.play.replays.pop().ok_or(UndoError::NotRecording)?;
        chapter.finish(self.play.game());
        let mut supplies_cut = 0;
        while chapter.start().pieces() > pieces
            && let Some(earlier) = self.earlier_chapters.pop()
        {
            supplies_cut += count_supplies(mem::replace(&mut chapter, earlier).inputs());
        }

        let mut inputs = chapter.inputs().peekable();
        let mut game = chapter.start().clone();
        let (mut kept, mut steps) = (Replay::new(&game), 0u32);
        while let Some(deadline) = game.next_deadline().filter(|_| game.pieces() < pieces) {
            let pieces_before = game.pieces();
            if let Some((_, input)) = inputs.next_if(|&(tick, _)| tick <= game.tick()) {
                kept.apply(&mut game, input, |_| {});
            } else {
                let until = inputs.peek().map_or(chapter.last_tick(), |&(tick, _)| tick);
                match until.saturating_sub(game.tick()).min(deadline) {
                    0 => break,
                    ticks => game.advance(ticks, |_| {}),
                }
            }
            steps = steps.saturating_add(1);
            if game.pieces() > pieces_before && steps >= CHAPTER_STEPS {
                kept.finish(&game);
                self.earlier_chapters.push(mem::replace(&mut kept, Replay::new(&game)));
                steps = 0;
            }
        }
        self.play.go_back_to(game, kept, supplies_cut + count_supplies(inputs));
        Ok(())
    }
}

impl Drop for Rewinder<'_> {
    fn drop(&mut self) {
        let Some(first) = self.earlier_chapters.first() else { return };
        let mut game: Game = first.start().clone();
        let mut whole = Replay::new(&game);
        let chapters = self.earlier_chapters.iter().chain(self.play.replays());
        for (tick, input) in chapters.flat_map(Replay::inputs) {
            game.advance(tick.saturating_sub(game.tick()), |_| {});
            whole.apply(&mut game, input, |_| {});
        }
        self.play.replays = vec![whole];
    }
}

fn count_supplies(inputs: impl Iterator<Item = (u64, Input)>) -> usize {
    inputs.filter(|(_, input)| matches!(input, Input::Supply { .. })).count()
}
