//! What the perfect-clear and opener drills have in common: a deal, and a check at every turn.

use std::task::Poll;

use anyhow::Result;
use tetris_core::{Game, Lock, Setup};

use super::dice::Dice;
use crate::view::Outline;

/// Each call does a few milliseconds of work at most, and is made again on the next frame until it answers.
pub(super) trait Puzzle {
    /// A game that can be won, made from a blank setup.
    fn deal(&mut self, blank: &Setup, dice: &mut Dice, rating: u32) -> Result<Option<Game>>;

    /// Judges a turn's start, after these locks of the latest deal. `is_new` is false if the last call
    /// was for the same turn.
    fn check(&mut self, game: &Game, locks: &[Lock], is_new: bool) -> Poll<Verdict>;
}

pub(super) enum Verdict {
    Open(Way),
    /// With the words that say so.
    Won(&'static str),
    Missed([&'static str; 2]),
}

/// A way to go on and win.
#[derive(Default)]
pub(super) struct Way {
    pub(super) outlines: Vec<Outline>,
    pub(super) words: Vec<String>,
}
