//! A game, and its replay if one is wanted.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};
use tetris_core::replay::{RecordedGame, Replay};
use tetris_core::{Event, Game, Input};

use crate::placement::{is_stuck, overlaps};

#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Pickled", try_from = "Pickled")]
pub struct Recorded(RecordedGame);

/// A field is only ever added, with a default.
#[derive(Serialize, Deserialize)]
struct Pickled {
    game: Game,
    replay: Option<Replay>,
}

impl Recorded {
    #[inline]
    pub fn new(game: Game, records: bool) -> Self {
        Self(if records { RecordedGame::new(game) } else { RecordedGame::unrecorded(game) })
    }

    /// A step of gravity, if there is a piece to move.
    pub fn step(&mut self, on_event: impl FnMut(Event)) {
        _ = self.apply(Input::Step, on_event);
    }

    /// Lets any delay before the next piece pass. If that piece is stuck it locks, which ends the game.
    #[inline]
    pub fn await_entry(&mut self, mut on_event: impl FnMut(Event)) {
        if let Some(ticks) = self.game().ticks_until_entry() {
            self.advance(ticks, &mut on_event);
        }
        let game = self.game();
        // `is_stuck` checks for an overlap too, but checking first spares most drops a `Position`.
        if overlaps(game.board(), game.active()) && is_stuck(game.rules(), &game.position()) {
            self.step(on_event);
        }
    }
}

impl Deref for Recorded {
    type Target = RecordedGame;

    fn deref(&self) -> &RecordedGame {
        &self.0
    }
}

impl DerefMut for Recorded {
    fn deref_mut(&mut self) -> &mut RecordedGame {
        &mut self.0
    }
}

/// How a game came to its state makes no difference.
impl PartialEq for Recorded {
    fn eq(&self, other: &Self) -> bool {
        self.game() == other.game()
    }
}

impl From<Recorded> for Pickled {
    fn from(recorded: Recorded) -> Self {
        Self { game: recorded.game().clone(), replay: recorded.replay() }
    }
}

impl TryFrom<Pickled> for Recorded {
    type Error = &'static str;

    fn try_from(Pickled { game, replay }: Pickled) -> Result<Self, Self::Error> {
        let Some(replay) = replay else { return Ok(Self::new(game, false)) };
        RecordedGame::resume(game, replay).map(Self).ok_or("its replay is of another game")
    }
}
