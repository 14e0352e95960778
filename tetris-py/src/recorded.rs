//! A game, and its replay if one is wanted.

use std::path::Path;

use pyo3::prelude::*;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use tetris_app::store::replays::Recording;
use tetris_core::replay::Replay;
use tetris_core::{Action, Event, Game, IllegalPlacement, Input, Placement};

use crate::arguments::{failure, wrong};
use crate::placement::{is_stuck, overlaps};

/// Pickles hold its serde form, so a field is only ever added, with a default.
#[derive(Clone, Deserialize)]
pub struct Recorded {
    game: Game,
    replay: Option<Box<Replay>>,
}

impl Recorded {
    #[inline]
    pub fn new(game: Game, records: bool) -> Self {
        Self { replay: records.then(|| Replay::new(&game).into()), game }
    }

    /// Makes the game in place, since it is large to move.
    #[inline(always)]
    pub fn restart(&mut self, start: impl FnOnce() -> Game) {
        self.game = start();
        if let Some(replay) = &mut self.replay {
            **replay = Replay::new(&self.game);
        }
    }

    #[inline]
    pub fn game(&self) -> &Game {
        &self.game
    }

    #[inline]
    pub fn apply(&mut self, input: Input, on_event: impl FnMut(Event)) {
        match &mut self.replay {
            Some(replay) => replay.apply(&mut self.game, input, on_event),
            None => self.game.apply(input, on_event),
        }
    }

    /// The same as applying the action, with less on the way.
    #[inline(always)]
    pub fn act(&mut self, action: Action, on_event: impl FnMut(Event)) {
        if let Some(replay) = &mut self.replay {
            replay.record(&self.game, Input::act(action));
        }
        self.game.input(action, on_event);
    }

    #[inline(always)]
    pub fn advance(&mut self, ticks: u64, on_event: impl FnMut(Event)) {
        self.game.advance(ticks, on_event);
    }

    pub fn play(
        &mut self,
        placement: Placement,
        mut on_event: impl FnMut(Event),
    ) -> Result<(), IllegalPlacement> {
        self.game.inputs_for(placement)?.for_each(|input| self.apply(input, &mut on_event));
        Ok(())
    }

    /// Lets any delay before the next piece pass. If that piece is stuck it locks, which ends the game.
    #[inline]
    pub fn await_entry(&mut self, mut on_event: impl FnMut(Event)) {
        if let Some(ticks) = self.game.ticks_until_entry() {
            self.advance(ticks, &mut on_event);
        }
        let game = &self.game;
        // `is_stuck` checks for an overlap too, but checking first spares most drops a `Position`.
        if overlaps(game.board(), game.active()) && is_stuck(game.rules(), &game.position()) {
            self.apply(Input::Step, on_event);
        }
    }

    /// A program's game is marked so that it never enters a leaderboard.
    pub fn save_replay(&self, path: &Path) -> PyResult<()> {
        let replay = self
            .replay_so_far()
            .ok_or_else(|| wrong("nothing was recorded; start with record=True"))?;
        Recording { unranked: true, replay, rival: None }.write(path).map_err(failure)
    }

    /// A replay is stored only as far as it has been finished.
    fn replay_so_far(&self) -> Option<Replay> {
        let mut replay = self.replay.as_deref()?.clone();
        replay.finish(&self.game);
        Some(replay)
    }
}

/// How a game came to its state makes no difference.
impl PartialEq for Recorded {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game
    }
}

impl Serialize for Recorded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut form = serializer.serialize_struct("Recorded", 2)?;
        form.serialize_field("game", &self.game)?;
        form.serialize_field("replay", &self.replay_so_far())?;
        form.end()
    }
}
