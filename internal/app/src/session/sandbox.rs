//! Undo, redo and edits in a game of zen.

use anyhow::Result;
use tetris_core::{Input, InputError, Player};

use super::event_sink::EventSink;
use super::hint_request::HintRequest;
use super::live::Session;
use crate::play::Play;

/// What a redo can bring back, until the player locks a piece or makes an edit.
pub(super) struct Undone {
    /// The game before the first undo.
    whole: Play,
    /// How many of its steps are not undone, and how many pieces have locked in them.
    steps_kept: usize,
    pub(super) pieces: u64,
}

impl Session {
    /// Takes back a piece or an edit. No button is held afterwards.
    pub(crate) fn undo(&mut self) -> Result<()> {
        let (mut steps, current) = (self.play.steps()?, self.play.clone());
        let earlier = self.take_undone();
        let last = steps.pop();
        self.play.go_to(&current, last.map(|step| step.before))?;
        let whole = earlier.map(|undone| undone.whole).or(last.map(|_| current));
        self.go_on_from(whole, steps.len());
        let side = &mut self.events.sides[0];
        side.callout.clear();
        side.stats.go_back_to(self.play.game());
        Ok(())
    }

    /// Brings back what the latest undo took, if it can.
    pub(crate) fn redo(&mut self) -> Result<()> {
        let Some(Undone { whole, steps_kept, .. }) = self.take_undone() else { return Ok(()) };
        let steps = whole.steps()?;
        self.play.go_to(&whole, Some(steps[steps_kept].after))?;
        self.events = EventSink::new(&self.play);
        self.go_on_from((steps_kept + 1 < steps.len()).then_some(whole), steps_kept + 1);
        Ok(())
    }

    /// Lets a tick pass, so that the edits that follow are a step of their own.
    pub(crate) fn begin_step(&mut self) {
        self.run(1);
    }

    /// Makes all of the edits, or none.
    pub(crate) fn edit(&mut self, edits: &[Input]) -> Result<(), InputError> {
        for &edit in edits {
            self.play.game().check_edit(edit)?;
        }
        for &edit in edits {
            self.apply(Player::One, edit);
            (self.undone, self.hint) = (None, HintRequest::default());
        }
        Ok(())
    }

    /// Runs any entry delay out.
    pub(crate) fn wait_for_piece(&mut self) {
        self.run(self.play.game().ticks_until_entry().unwrap_or(0));
    }

    fn take_undone(&mut self) -> Option<Undone> {
        let can_redo = self.can_redo();
        self.undone.take().filter(|_| can_redo)
    }

    fn go_on_from(&mut self, whole: Option<Play>, steps_kept: usize) {
        let pieces = self.play.game().pieces();
        self.undone = whole.map(|whole| Undone { whole, steps_kept, pieces });
        self.hint = HintRequest::default();
        self.interrupted.clear();
        self.release_buttons(self.play.people());
    }
}
