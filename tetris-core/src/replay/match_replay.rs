//! The replay of a match, and the proof that its two sides played each other.

// Functions here are `inline` so that only a program which calls them pays to compile them.

use alloc::vec::Vec;
use core::fmt;
use core::iter;

use super::game_replay::{Replay, VerifyError};
use crate::game::{Event, EventKind, Input};
use crate::versus::{Match, Player};

/// Both sides of a match, from [`RecordedMatch::replay`](super::RecordedMatch::replay). Each is a [`Replay`]
/// that can be watched alone, since the garbage that the opponent sent is among its inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchReplay {
    sides: [Replay; 2],
}

/// A match did not play the same as it was recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MatchVerifyError {
    /// One side's own replay differs.
    Side {
        /// Whose.
        player: Player,
        /// Where.
        error: VerifyError,
    },
    /// Each side plays as recorded, but not against the other.
    NotOneMatch,
}

impl fmt::Display for MatchVerifyError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side { player, error } => write!(f, "player {}: {error}", player.index() + 1),
            Self::NotOneMatch => {
                write!(f, "the two sides are not of one match: their garbage or their ends differ")
            }
        }
    }
}

impl core::error::Error for MatchVerifyError {}

impl MatchReplay {
    /// Joins the first player's replay and the second's.
    #[inline]
    pub fn new(sides: [Replay; 2]) -> Self {
        Self { sides }
    }

    /// One player's side.
    #[inline]
    pub fn side(&self, player: Player) -> &Replay {
        &self.sides[player.index()]
    }

    /// The first player's replay and the second's.
    #[inline]
    pub fn into_sides(self) -> [Replay; 2] {
        self.sides
    }

    /// Plays the match again, and returns it as it ends. Each side must pass its own checkpoints, and must
    /// have received just what the other sent.
    #[inline]
    pub fn verify(&self) -> Result<Match, MatchVerifyError> {
        self.verify_sides()?;
        let versus = self.play();
        if !Player::BOTH.into_iter().all(|player| self.side(player).ends_with(versus.game(player)))
        {
            return Err(MatchVerifyError::NotOneMatch);
        }
        Ok(versus)
    }

    #[inline]
    fn verify_sides(&self) -> Result<(), MatchVerifyError> {
        for player in Player::BOTH {
            if let Err(error) = self.side(player).verify() {
                return Err(MatchVerifyError::Side { player, error });
            }
        }
        Ok(())
    }

    /// Gives a match the players' own inputs, and lets it make its deliveries itself.
    #[inline]
    fn play(&self) -> Match {
        let [one, two] = &self.sides;
        let mut versus = Match::between(one.start().clone(), two.start().clone());
        let mut inputs = [one, two].map(|side| side.inputs().peekable());
        loop {
            let given = Player::BOTH.map(|player| {
                let (inputs, now) = (&mut inputs[player.index()], versus.game(player).tick());
                iter::from_fn(|| Some(inputs.next_if(|&(tick, _)| tick <= now)?.1)).collect()
            });
            let was_delivered = play_own_inputs(&mut versus, given);
            let [one, two] = Player::BOTH.map(|player| {
                let next = inputs[player.index()].peek().map(|&(tick, _)| tick);
                let until = next.unwrap_or(self.side(player).last_tick());
                until.saturating_sub(versus.game(player).tick())
            });
            if versus.has_loser() && was_delivered {
                versus.advance(1, |_, _| {});
            }
            if versus.has_loser() || one.min(two) == 0 {
                return versus;
            }
            versus.advance(one.min(two), |_, _| {});
        }
    }
}

/// Plays the inputs of one tick, but for the match's deliveries, which come last. Returns whether all the
/// deliveries that are due were among them.
#[inline]
fn play_own_inputs(versus: &mut Match, mut given: [Vec<Input>; 2]) -> bool {
    // As in any replay, an input that was refused is refused again.
    let play = |versus: &mut Match, player, input| _ = versus.apply(player, input, |_, _| {});
    let is_garbage = |input: &Input| matches!(input, Input::Garbage { .. } | Input::Attack { .. });
    for (inputs, player) in given.iter_mut().zip(Player::BOTH) {
        let moves = inputs.iter().rposition(|input| !is_garbage(input)).map_or(0, |last| last + 1);
        inputs.drain(..moves).for_each(|input| play(versus, player, input));
    }

    let mut due = [Vec::new(), Vec::new()];
    versus.clone().deliver(&mut |player, event| due[player.index()].extend(delivery(event)));
    let mut was_delivered = true;
    for ((garbage, due), player) in given.iter().zip(due).zip(Player::BOTH) {
        let own = garbage.strip_suffix(&due[..]);
        was_delivered &= own.is_some();
        own.unwrap_or(garbage).iter().for_each(|&input| play(versus, player, input));
    }
    was_delivered
}

/// The input by which a match gave a player the opponent's attack, if this event reports one.
#[inline]
pub(super) fn delivery(event: Event) -> Option<Input> {
    match event.kind() {
        EventKind::GarbageReceived { rows, hole } => Some(Input::garbage(rows, hole)),
        EventKind::GarbageIncoming { rows, hole } => Some(Input::attack(rows, hole)),
        _ => None,
    }
}
