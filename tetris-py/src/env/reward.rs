//! A step's reward: a weighted sum of what the step changed.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tetris_core::Game;

use crate::arguments::{Any, choice, wrong, wrong_type};
use crate::features::is_loss;

#[derive(Clone, Copy, PartialEq)]
enum Term {
    Lines,
    Score,
    Attack,
    Pieces,
    Steps,
    Holes,
    StackHeight,
    Lost,
}

const TERMS: [(&str, Term); 8] = [
    ("lines", Term::Lines),
    ("score", Term::Score),
    ("attack", Term::Attack),
    ("pieces", Term::Pieces),
    ("steps", Term::Steps),
    ("holes", Term::Holes),
    ("stack_height", Term::StackHeight),
    ("lost", Term::Lost),
];

pub struct Reward(Vec<(Term, f64)>);

impl Reward {
    /// From one term's name, or a dict of weights.
    pub fn read(value: &Any<'_>) -> PyResult<Self> {
        let term = |name: &Any<'_>| match name.extract::<String>() {
            Ok(name) => choice("reward", &name, &TERMS),
            Err(_) => Err(wrong_type("reward", "a name, or a dict of names and weights", name)),
        };
        let Ok(weights) = value.cast::<PyDict>() else {
            return Ok(Self(vec![(term(value)?, 1.0)]));
        };
        let weighted = |(name, weight): (Any<'_>, Any<'_>)| match weight.extract::<f64>() {
            Ok(weight) if weight.is_finite() => Ok((term(&name)?, weight)),
            _ => Err(wrong(format!(
                "the reward's weight for {name} must be a finite number, not {weight}"
            ))),
        };
        weights.copy()?.iter().map(weighted).collect::<PyResult<_>>().map(Self)
    }

    /// The sum for a whole episode so far. A step's reward is what it adds to this.
    #[inline]
    pub fn total(&self, game: &Game, steps: u64, attack: u64) -> f64 {
        let amount = |term| match term {
            Term::Lines => game.lines().into(),
            Term::Score => game.score() as f64,
            Term::Attack => attack as f64,
            Term::Pieces => game.pieces() as f64,
            Term::Steps => steps as f64,
            Term::Holes => game.board().holes().into(),
            Term::StackHeight => game.board().stack_height().into(),
            Term::Lost => f64::from(is_loss(game.check_game_over())),
        };
        self.0.iter().map(|&(term, weight)| weight * amount(term)).sum()
    }
}
