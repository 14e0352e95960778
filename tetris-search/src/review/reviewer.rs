//! The bot's verdict on a move.

use tetris_core::replay::Replay;
use tetris_core::{Pace, Placement};

use super::speed::pace_of;
use super::turns::Turn;
use crate::bot::{Budget, Goal, Search};

/// For finding the best move, as `tetris-cli bot` has, and then for weighing each of two.
const CHOOSING: Budget = Budget::nodes(20_000);
const WEIGHING: Budget = Budget::nodes(5_000);
/// A move that tops out is worse than any mistake, but counts as this many.
const WORST: f32 = 20.0;

/// Judges the turns of one replay. The same turn always gets the same verdict, and turns can be judged in
/// any order, on any thread.
#[derive(Clone, Copy, Debug)]
pub struct Reviewer {
    goal: Goal,
    pace: Option<Pace>,
}

/// What the bot makes of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    best: Placement,
    loss: f32,
    mistake: f32,
}

impl Reviewer {
    /// It judges by `goal`, and advises only what the player's own [pace](Reviewer::pace) reaches.
    pub fn new(replay: &Replay, goal: Goal) -> Self {
        Self { goal, pace: pace_of(replay) }
    }

    /// The player's usual rate of shifts, from 10 to 30 Hz, or a faster one if their moves under fast gravity
    /// need it. There is none if they were faster still.
    pub fn pace(&self) -> Option<Pace> {
        self.pace
    }

    /// It takes about ten milliseconds.
    pub fn judge(&self, turn: &Turn) -> Verdict {
        let (game, played) = (turn.game(), turn.played());
        let mut search =
            Search::for_game(game, self.goal, self.pace.filter(|pace| pace.is_hurried(game)));
        search.think(CHOOSING);
        let value_of = |first| {
            let mut search = search.only(first);
            search.think(WEIGHING);
            search.plan().map_or(0.0, |plan| plan.value())
        };
        let (best, mistake) = (search.plan().map_or(played, |plan| plan.first()), search.mistake());
        let loss = if best == played { 0.0 } else { value_of(best) - value_of(played) };
        // On a closer look, the player's move may be the better one.
        let best = if loss > 0.0 { best } else { played };
        Verdict { best, loss: loss.clamp(0.0, WORST * mistake), mistake }
    }
}

impl Verdict {
    /// The bot's move. It is the player's unless that has a loss.
    pub fn best(&self) -> Placement {
        self.best
    }

    /// How much worse the player's move was, in the unit of the goal's [plans](crate::bot::Plan::value).
    pub fn loss(&self) -> f32 {
        self.loss
    }

    /// The loss on a scale that all goals share: a mistake is from 1, and none is over 20.
    pub fn severity(&self) -> f32 {
        self.loss / self.mistake
    }

    /// Whether the move is worth a player's attention. A needless hole is.
    pub fn is_mistake(&self) -> bool {
        self.severity() >= 1.0
    }
}
