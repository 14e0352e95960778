//! A match that records itself.

use alloc::boxed::Box;

use super::game_replay::Replay;
use super::match_replay::{MatchReplay, delivery};
use crate::game::{Event, Game, Input, InputError};
use crate::versus::{Match, Player};

/// A [`Match`] together with its [`MatchReplay`].
///
/// ```
/// use tetris_core::replay::RecordedMatch;
/// use tetris_core::{Action, Game, Input, Player, Rules};
///
/// let game = Game::new(Rules::guideline(), 5);
/// let mut recorded = RecordedMatch::between(game.clone(), game);
/// recorded.apply(Player::Two, Input::act(Action::HardDrop), |_player, _event| {})?;
/// recorded.advance(500, |_player, _event| {});
/// assert_eq!(&recorded.replay().unwrap().verify()?, recorded.versus());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RecordedMatch {
    versus: Match,
    /// Their ends are brought up to date only when they are asked for.
    replays: Option<Box<[Replay; 2]>>,
}

impl RecordedMatch {
    /// Starts a match as [`Match::between`] does, and records it.
    pub fn between(one: Game, two: Game) -> Self {
        let replays = Some([Replay::new(&one), Replay::new(&two)].into());
        Self { versus: Match::between(one, two), replays }
    }

    /// A match with recording turned off, whose memory never grows.
    pub fn unrecorded(versus: Match) -> Self {
        Self { versus, replays: None }
    }

    /// Goes on recording from where a replay ends. It is `None` if that is not with this match.
    pub fn resume(versus: Match, replay: MatchReplay) -> Option<Self> {
        let is_same = |player| replay.side(player).ends_with(versus.game(player));
        let fits = Player::BOTH.into_iter().all(is_same);
        fits.then(|| Self { versus, replays: Some(replay.into_sides().into()) })
    }

    /// The match as it is now.
    pub fn versus(&self) -> &Match {
        &self.versus
    }

    /// A player's game as the recording began.
    pub fn start(&self, player: Player) -> Option<&Game> {
        self.replays.as_ref().map(|replays| replays[player.index()].start())
    }

    /// The replay up to now.
    pub fn replay(&self) -> Option<MatchReplay> {
        let mut sides = self.replays.as_deref()?.clone();
        for (replay, player) in sides.iter_mut().zip(Player::BOTH) {
            replay.finish(self.versus.game(player));
        }
        Some(MatchReplay::new(sides))
    }

    /// As [`Match::apply`].
    pub fn apply(
        &mut self,
        player: Player,
        input: Input,
        on_event: impl FnMut(Player, Event),
    ) -> Result<(), InputError> {
        if let Some(replays) = &mut self.replays
            && self.versus.outcome().is_none()
        {
            replays[player.index()].record(self.versus.game(player), input);
        }
        self.versus.apply(player, input, on_event)
    }

    /// As [`Match::advance`].
    pub fn advance(&mut self, ticks: u64, mut on_event: impl FnMut(Player, Event)) {
        self.versus.advance(ticks, |player, event| {
            record_delivery(&mut self.replays, player, event);
            on_event(player, event);
        });
    }

    /// As [`Match::advance_until`].
    pub fn advance_until(
        &mut self,
        ticks: &mut u64,
        mut stop: impl FnMut(Player, Event) -> bool,
    ) -> Option<(Player, Event)> {
        self.versus.advance_until(ticks, |player, event| {
            record_delivery(&mut self.replays, player, event);
            stop(player, event)
        })
    }
}

#[inline]
fn record_delivery(replays: &mut Option<Box<[Replay; 2]>>, player: Player, event: Event) {
    if let Some((replays, input)) = replays.as_mut().zip(delivery(event)) {
        replays[player.index()].log.push(event.tick(), input);
    }
}

impl PartialEq for RecordedMatch {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.versus == other.versus && self.replay() == other.replay()
    }
}

impl Eq for RecordedMatch {}
