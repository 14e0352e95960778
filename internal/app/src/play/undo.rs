//! Taking back pieces.
//!
//! An earlier state is found by playing the replay again. To keep that short in a long game, the replay
//! is split into chapters, each of which starts from a copy of the game, and only the last chapter is
//! played again. The chapters are joined into one replay afterwards.

use std::mem;

use tetris_core::Input;
use tetris_core::replay::{RecordedGame, Replay};
use tetris_formats::save::Arena;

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
        let pieces = self.play.game().pieces().saturating_sub(1);
        let mut chapter = self.play.solo_replay()?;
        let mut supplies_cut = 0;
        while chapter.start().pieces() > pieces
            && let Some(earlier) = self.earlier_chapters.pop()
        {
            supplies_cut += count_supplies(mem::replace(&mut chapter, earlier).inputs());
        }

        let mut inputs = chapter.inputs().peekable();
        let (mut kept, mut steps) = (RecordedGame::new(chapter.start().clone()), 0u32);
        while kept.game().pieces() < pieces {
            let (now, pieces_before) = (kept.game().tick(), kept.game().pieces());
            if let Some((_, input)) = inputs.next_if(|&(tick, _)| tick <= now) {
                play_again(&mut kept, input);
            } else {
                let until = inputs.peek().map_or(chapter.last_tick(), |&(tick, _)| tick);
                match until.saturating_sub(now).min(kept.game().next_deadline().unwrap_or(0)) {
                    0 => break,
                    ticks => kept.advance(ticks, |_| {}),
                }
            }
            steps = steps.saturating_add(1);
            if kept.game().pieces() > pieces_before && steps >= CHAPTER_STEPS {
                self.earlier_chapters.extend(kept.replay());
                kept.restart(kept.game().clone());
                steps = 0;
            }
        }
        self.play.go_back_to(kept, supplies_cut + count_supplies(inputs));
        Ok(())
    }
}

impl Drop for Rewinder<'_> {
    fn drop(&mut self) {
        let Some(first) = self.earlier_chapters.first() else { return };
        let (mut whole, last) = (RecordedGame::new(first.start().clone()), self.play.replays());
        for (tick, input) in self.earlier_chapters.iter().chain(&last).flat_map(Replay::inputs) {
            whole.advance(tick.saturating_sub(whole.game().tick()), |_| {});
            play_again(&mut whole, input);
        }
        whole.advance(self.play.game().tick().saturating_sub(whole.game().tick()), |_| {});
        self.play.0.arena = Arena::Solo(whole.into());
    }
}

/// An input that was refused the first time is refused again.
pub(super) fn play_again(recorded: &mut RecordedGame, input: Input) {
    _ = recorded.apply(input, |_| {});
}

pub(super) fn count_supplies(inputs: impl Iterator<Item = (u64, Input)>) -> usize {
    inputs.filter(|(_, input)| matches!(input, Input::Supply { .. })).count()
}
