//! A step's reward: a weighted sum of what the step changed.

use pyo3::prelude::*;
use pyo3::types::PyMapping;
use tetris_core::{Game, GameOver};

use crate::arguments::{Any, choice, wrong, wrong_type};

const TERMS: [&str; 9] =
    ["score", "steps", "lines", "attack", "pieces", "holes", "stack_height", "lost", "won"];

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Neither,
    Won,
    Lost,
}

impl Verdict {
    /// Of a game that is played alone.
    #[inline]
    pub fn of(game: &Game) -> Self {
        match game.check_game_over() {
            Some(GameOver::GoalReached | GameOver::LastLevel) => Self::Won,
            Some(reason) if reason.is_loss() => Self::Lost,
            _ => Self::Neither,
        }
    }
}

/// A weight for each of [`TERMS`].
pub struct Reward([f64; TERMS.len()]);

impl Reward {
    /// From one term's name, or a dict of weights.
    pub fn read(value: &Any<'_>) -> PyResult<Self> {
        let places = Vec::from_iter(TERMS.into_iter().zip(0..));
        let place = |name: &Any<'_>| match name.extract::<String>() {
            Ok(name) => choice::<usize>("reward", &name, &places),
            Err(_) => Err(wrong_type("reward", "a name, or a dict of names and weights", name)),
        };
        let mut weights = [0.0; _];
        let Ok(given) = value.cast::<PyMapping>() else {
            weights[place(value)?] = 1.0;
            return Ok(Self(weights));
        };
        for item in given.items()? {
            let (name, weight): (Any<'_>, Any<'_>) = item.extract()?;
            let place = place(&name)?;
            match weight.extract::<f64>() {
                Ok(number) if number.is_finite() => weights[place] += number,
                _ => {
                    let wanted = "must be a finite number";
                    return Err(wrong(format!(
                        "the reward's weight for {name} {wanted}, not {weight}"
                    )));
                }
            }
        }
        Ok(Self(weights))
    }

    /// The terms that any step can change.
    #[inline]
    pub fn of_step(&self, points: u64) -> f64 {
        let [score, steps, ..] = self.0;
        score * points as f64 + steps
    }

    /// The other terms, for a whole episode so far. A step's reward has what it adds to this.
    #[inline]
    pub fn total(&self, game: &Game, attacked: u64, verdict: Verdict) -> f64 {
        let [_, _, lines, attack, pieces, holes, height, lost, won] = self.0;
        // Holes take a while to count.
        let holes = if holes == 0.0 { 0.0 } else { holes * f64::from(game.board().holes()) };
        lines * f64::from(game.lines())
            + attack * attacked as f64
            + pieces * game.pieces() as f64
            + holes
            + height * f64::from(game.board().stack_height())
            + lost * f64::from(verdict == Verdict::Lost)
            + won * f64::from(verdict == Verdict::Won)
    }
}
