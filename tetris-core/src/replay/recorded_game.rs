//! A game that records itself.

use alloc::boxed::Box;

use super::game_replay::Replay;
use crate::action::Action;
use crate::game::{Event, Game, Input, InputError};
use crate::placement::{IllegalPlacement, Placement};

/// A game together with its [`Replay`], so that nothing can change one and miss the other.
///
/// ```
/// use tetris_core::replay::RecordedGame;
/// use tetris_core::{Action, Game, Rules};
///
/// let mut recorded = RecordedGame::new(Game::new(Rules::guideline(), 1));
/// recorded.input(Action::HardDrop, |_event| {});
/// recorded.advance(500, |_event| {});
/// assert_eq!(&recorded.replay().unwrap().verify()?, recorded.game());
/// # Ok::<(), tetris_core::replay::VerifyError>(())
/// ```
#[derive(Clone, Debug)]
pub struct RecordedGame {
    game: Game,
    /// Its end is brought up to date only when it is asked for.
    replay: Option<Box<Replay>>,
}

impl RecordedGame {
    /// Starts recording a game as it is now.
    pub fn new(game: Game) -> Self {
        Self { replay: Some(Replay::new(&game).into()), game }
    }

    /// A game with recording turned off, whose memory never grows.
    #[inline]
    pub fn unrecorded(game: Game) -> Self {
        Self { game, replay: None }
    }

    /// Goes on recording from where a replay ends. It is `None` if that is not with this game.
    pub fn resume(game: Game, replay: Replay) -> Option<Self> {
        replay.ends_with(&game).then(|| Self { game, replay: Some(replay.into()) })
    }

    /// Goes on with another game, and a new recording if this one had any.
    #[inline]
    pub fn restart(&mut self, game: Game) {
        self.game = game;
        if let Some(replay) = &mut self.replay {
            **replay = Replay::new(&self.game);
        }
    }

    /// The game as it is now.
    #[inline]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game as its recording began.
    pub fn start(&self) -> Option<&Game> {
        self.replay.as_deref().map(Replay::start)
    }

    /// The replay up to now.
    pub fn replay(&self) -> Option<Replay> {
        let mut replay = self.replay.as_deref()?.clone();
        replay.finish(&self.game);
        Some(replay)
    }

    /// As [`Game::apply`].
    #[inline]
    pub fn apply(&mut self, input: Input, on_event: impl FnMut(Event)) -> Result<(), InputError> {
        self.record(input);
        self.game.apply(input, on_event)
    }

    /// As [`Game::input`].
    #[inline(always)]
    pub fn input(&mut self, action: Action, on_event: impl FnMut(Event)) -> bool {
        self.record(Input::act(action));
        self.game.input(action, on_event)
    }

    /// As [`Game::advance`].
    #[inline(always)]
    pub fn advance(&mut self, ticks: u64, on_event: impl FnMut(Event)) {
        self.game.advance(ticks, on_event);
    }

    /// As [`Game::advance_until`].
    pub fn advance_until(
        &mut self,
        ticks: &mut u64,
        stop: impl FnMut(Event) -> bool,
    ) -> Option<Event> {
        self.game.advance_until(ticks, stop)
    }

    /// As [`Game::wait_for_piece`].
    pub fn wait_for_piece(&mut self, on_event: impl FnMut(Event)) -> bool {
        self.game.wait_for_piece(on_event)
    }

    /// As [`Game::play`].
    pub fn play(
        &mut self,
        placement: Placement,
        mut on_event: impl FnMut(Event),
    ) -> Result<(), IllegalPlacement> {
        let mut inputs = self.game.inputs_for(placement)?;
        inputs.try_for_each(|input| self.apply(input, &mut on_event)).map_err(|_| IllegalPlacement)
    }

    /// As [`Replay::undo`]. Returns false, and does nothing, if recording is turned off.
    pub fn undo(&mut self) -> bool {
        self.replay.as_mut().map(|replay| replay.undo(&mut self.game)).is_some()
    }

    #[inline]
    fn record(&mut self, input: Input) {
        if let Some(replay) = &mut self.replay {
            replay.record(&self.game, input);
        }
    }
}

impl PartialEq for RecordedGame {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game && self.replay() == other.replay()
    }
}

impl Eq for RecordedGame {}
