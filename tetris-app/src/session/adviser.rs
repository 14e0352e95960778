//! The hint of a zen game, from the key press until the piece locks.

use std::task::Poll;

use tetris_core::Game;

use super::advice::Advice;
use super::thought::Thought;
use crate::view::Outline;

#[derive(Default)]
pub(super) struct Adviser {
    /// The game that was asked about.
    asked: Option<Game>,
    thought: Option<Thought<Option<Advice>>>,
    advice: Option<Advice>,
}

impl Adviser {
    /// While one question is being thought about, another is ignored, so mashing the key starts no threads.
    pub(super) fn ask(&mut self, game: &Game) {
        if self.thought.is_none() || !self.is_about(game) {
            let copy = game.clone();
            self.advice = self.advice.take().filter(|_| self.is_about(game));
            self.asked = Some(game.clone());
            self.thought = Some(Thought::start(move || Advice::on(&copy)));
        }
    }

    /// Returns the advice in words when it has just come. Advice on a piece that has gone is dropped.
    pub(super) fn poll(&mut self, game: &Game) -> Option<String> {
        if !self.is_about(game) {
            *self = Self::default();
        }
        let Poll::Ready(advice) = self.thought.as_ref()?.poll() else { return None };
        (self.thought, self.advice) = (None, advice.flatten());
        Some(self.advice.as_ref().map_or("No piece can be placed now".into(), Advice::words))
    }

    pub(super) fn outlines(&self, game: &Game) -> &[Outline] {
        self.advice
            .as_ref()
            .filter(|_| self.is_about(game))
            .map_or(&[], |advice| advice.outlines(game))
    }

    fn is_about(&self, game: &Game) -> bool {
        self.asked
            .as_ref()
            .is_some_and(|asked| (asked.pieces(), asked.board()) == (game.pieces(), game.board()))
    }
}
