//! The hint of a zen game, from the key press until the piece locks.

use std::task::Poll;

use tetris_core::{Board, Game};

use super::advice::Advice;
use super::thought::Thought;
use crate::view::BoardView;

/// It thinks about one question at a time, so mashing keys cannot pile up threads.
#[derive(Default)]
pub(super) struct Adviser {
    /// The turn in which a hint was asked for, until the thinking starts.
    asked: Option<Turn>,
    thought: Option<(Turn, Thought<Option<Advice>>)>,
    advice: Option<(Turn, Advice)>,
}

/// The time from one lock to the next.
#[derive(Clone, Copy, PartialEq)]
struct Turn(u64, Board);

impl Turn {
    fn of(game: &Game) -> Self {
        Self(game.pieces(), *game.board())
    }
}

impl Adviser {
    pub(super) fn ask(&mut self, game: &Game) {
        self.asked = Some(Turn::of(game));
    }

    /// Keeps the thinking going. Returns whether it has just found that no piece can be placed.
    pub(super) fn poll(&mut self, game: &Game) -> bool {
        let (now, mut found_nothing) = (Turn::of(game), false);
        self.asked.take_if(|turn| *turn != now);
        self.advice.take_if(|(turn, _)| *turn != now);
        if let Some((turn, thought)) = &self.thought {
            let Poll::Ready(advice) = thought.poll() else { return false };
            if *turn == now {
                self.advice = advice.flatten().map(|advice| (now, advice));
                found_nothing = self.advice.is_none();
            }
        }
        self.thought = self.asked.take().map(|turn| {
            let game = game.clone();
            (turn, Thought::start(move || Advice::on(&game)))
        });
        found_nothing
    }

    /// Puts any advice on the board, with its words in place of the last clear's.
    pub(super) fn show(&self, view: &mut BoardView) {
        if let Some((turn, advice)) = &self.advice
            && *turn == Turn::of(view.game)
            && let Some(words) = advice.words(view.game)
        {
            (view.advice, view.callout) = (advice.outlines.clone(), words);
        }
    }
}
