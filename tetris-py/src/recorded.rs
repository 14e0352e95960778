//! What the package adds to the core's `RecordedGame`: ways to play it, and its form in a pickle.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tetris_core::replay::{RecordedGame, RecordedMatch, Replay};
use tetris_core::{
    Action, Event, Game, IllegalPlacement, Input, InputError, Pace, Placement, Player,
};

use crate::placement::is_stuck;

#[inline]
pub fn new(game: Game, records: bool) -> RecordedGame {
    if records { RecordedGame::new(game) } else { RecordedGame::unrecorded(game) }
}

/// A game that takes inputs, alone or in a match.
pub trait Controls {
    fn game(&self) -> &Game;

    fn apply(&mut self, input: Input, on_event: impl FnMut(Event)) -> Result<(), InputError>;

    /// A move that the game refuses, as at a wall, is part of play.
    fn input(&mut self, action: Action, on_event: impl FnMut(Event)) {
        _ = self.apply(Input::act(action), on_event);
    }

    /// A step of gravity, if there is a piece to move.
    fn step(&mut self, on_event: impl FnMut(Event)) {
        _ = self.apply(Input::Step, on_event);
    }

    /// Returns whether the placement could be played.
    fn place(&mut self, placement: Placement, mut on_event: impl FnMut(Event)) -> bool {
        let inputs = self.game().inputs_for(placement);
        inputs.is_ok_and(|mut inputs| inputs.all(|input| self.apply(input, &mut on_event).is_ok()))
    }
}

impl Controls for RecordedGame {
    #[inline]
    fn game(&self) -> &Game {
        self.game()
    }

    fn apply(&mut self, input: Input, on_event: impl FnMut(Event)) -> Result<(), InputError> {
        self.apply(input, on_event)
    }

    #[inline(always)]
    fn input(&mut self, action: Action, on_event: impl FnMut(Event)) {
        self.input(action, on_event);
    }
}

/// One player's game in a match.
pub struct Side<'a>(pub &'a mut RecordedMatch, pub Player);

impl Controls for Side<'_> {
    fn game(&self) -> &Game {
        self.0.versus().game(self.1)
    }

    fn apply(&mut self, input: Input, mut on_event: impl FnMut(Event)) -> Result<(), InputError> {
        self.0.apply(self.1, input, |_, event| on_event(event))
    }
}

/// Plays a placement at once, or at a pace with the clock running until the piece locks.
pub fn play_at(
    recorded: &mut RecordedGame,
    pace: Option<Pace>,
    placement: Placement,
    mut on_event: impl FnMut(Event),
) -> Result<(), IllegalPlacement> {
    let Some(pace) = pace else { return recorded.play(placement, on_event) };
    let inputs = pace.inputs(recorded.game(), placement)?;
    let lock_tick = inputs.lock_tick();
    for (tick, input) in inputs {
        recorded.advance(tick - recorded.game().tick(), &mut on_event);
        // Only a game whose time has run out in the middle of the move refuses one.
        _ = recorded.apply(input, &mut on_event);
    }
    recorded.advance(lock_tick - recorded.game().tick(), on_event);
    Ok(())
}

/// Lets any delay before the next piece pass. If that piece is stuck it locks, which ends the game.
#[inline]
pub fn await_entry(recorded: &mut RecordedGame, mut on_event: impl FnMut(Event)) {
    recorded.wait_for_piece(&mut on_event);
    let game = recorded.game();
    // `is_stuck` checks for an overlap too, but checking first spares most drops a `Position`.
    let overlaps = game.active().is_some_and(|active| game.board().coincides(active.cells()));
    if overlaps && is_stuck(game.rules(), &game.position()) {
        recorded.step(on_event);
    }
}

/// A field is only ever added, with a default.
#[derive(Serialize, Deserialize)]
struct Pickled {
    game: Game,
    replay: Option<Replay>,
}

pub fn serialize<S: Serializer>(recorded: &RecordedGame, to: S) -> Result<S::Ok, S::Error> {
    Pickled { game: recorded.game().clone(), replay: recorded.replay() }.serialize(to)
}

pub fn deserialize<'de, D: Deserializer<'de>, T: From<RecordedGame>>(
    from: D,
) -> Result<T, D::Error> {
    let Pickled { game, replay } = Pickled::deserialize(from)?;
    let Some(replay) = replay else { return Ok(RecordedGame::unrecorded(game).into()) };
    RecordedGame::resume(game, replay)
        .map(T::from)
        .ok_or_else(|| Error::custom("its replay is of another game"))
}
