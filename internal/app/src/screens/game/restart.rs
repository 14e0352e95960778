//! Leaving a game for another, without losing it.

use anyhow::{Result, anyhow};

use super::{GameScreen, handling_for};
use crate::play::Play;
use crate::screens::commands::Command;
use crate::screens::context::Context;
use crate::screens::editor::Editor;
use crate::screens::game_state::State;
use crate::screens::put_aside::PutAside;
use crate::screens::screen::Screen;

impl GameScreen {
    /// Starts the next round, or else a new game.
    pub(super) fn play_again(&mut self, context: &mut Context, command: Command) -> Result<()> {
        if self.next_round.is_none() {
            return self.restart(context, command);
        }
        let kept = self.save_files();
        if self.may_leave(context, command, kept)
            && let Some(next) = self.next_round.take()
        {
            *self = *next;
            self.go_on(context);
        }
        Ok(())
    }

    /// Whether a command that leaves the game may go ahead. If the game could not be kept, it is
    /// refused once; given again straight away, it goes ahead.
    pub(super) fn may_leave<T>(
        &mut self,
        context: &mut Context,
        command: Command,
        kept: Result<T>,
    ) -> bool {
        let attempt = (command, self.session.play.fingerprint().locks);
        let Err(error) = kept else { return true };
        if self.refused.replace(attempt) == Some(attempt) {
            return true;
        }
        context.report::<()>(Err(anyhow!("{error:#}. Press again to leave this game unsaved")));
        false
    }

    pub(super) fn restart(&mut self, context: &mut Context, command: Command) -> Result<()> {
        let handling = handling_for(context, &self.session.play);
        let play = self.session.play.restarted(handling, (context.seeds)())?;
        self.replace(context, command, play)
    }

    /// Goes on editing, with a game that has another seed.
    pub(super) fn reseed(&mut self, context: &mut Context, play: Play) -> Result<()> {
        self.replace(context, Command::Accept, play)?;
        self.state = State::Editing(Editor::open(&mut self.session));
        Ok(())
    }

    /// Puts this game aside for another.
    fn replace(&mut self, context: &mut Context, command: Command, play: Play) -> Result<()> {
        let fresh = Self::new(context, play, false)?;
        let next = self.next_round.as_mut();
        let kept = next.map_or(Ok(None), |next| next.autosave.put_aside(&next.session.play));
        let kept = kept.and_then(|next| Ok(next.or(self.autosave.put_aside(&self.session.play)?)));
        // After two restarts in a row, the game to go back to is still the first.
        let earlier = self.put_aside.as_ref().map(|earlier| earlier.save.clone());
        let save = kept.as_ref().ok().cloned().flatten().or(earlier);
        if self.may_leave(context, command, kept) {
            let put_aside = save.map(|save| PutAside::offer(context, save));
            context.report(self.autosave.record(&self.session.play));
            *self = Self { put_aside, ..fresh };
            self.resume(context);
        }
        Ok(())
    }
}
