//! `Game`: starting it, playing it and copying it.

mod edits;
mod getters;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyType;
use serde::{Deserialize, Serialize};
use tetris_core::replay::RecordedGame;
use tetris_core::rules::Preset;
use tetris_core::{Input, Setup};
use tetris_formats::replay::ReplayFile;

use crate::afterstates::Afterstates;
use crate::arguments::{self, Any, integer, optional, wrong};
use crate::events::{self, EventDict, Events, Kinds};
use crate::pickling::{pickle, unpickle};
use crate::placement::{self, Placement};
use crate::recorded;
use crate::rules;

/// One game. The same rules, seed and inputs give the same game as in Rust, on every platform.
///
/// `rules` is a preset's name, a rules file's path or `Rules`. With no `seed`, a fresh one is drawn.
/// `mode` is "endless", "sprint", "ultra", "marathon", "dig" or "zen", and `goal` its lines. `board` is
/// rows of text from the top down, a fumen, or another game's `board`. `queue` is the only pieces to
/// play, such as "TIOL", and `hold` the piece that starts in hold. With `record`, it keeps a replay.
///
/// Each method that changes the game returns the events that it caused. An edit that is not valid raises
/// `ValueError`, and changes nothing.
#[pyclass(module = "tetris_core", eq)]
#[derive(Clone, Serialize, Deserialize)]
pub struct Game(#[serde(with = "recorded")] Box<RecordedGame>);

impl From<RecordedGame> for Game {
    fn from(recorded: RecordedGame) -> Self {
        Self(recorded.into())
    }
}

/// How a game came to its state makes no difference.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.core() == other.core()
    }
}

impl Game {
    pub fn core(&self) -> &tetris_core::Game {
        self.0.game()
    }

    pub fn recorded_mut(&mut self) -> &mut RecordedGame {
        &mut self.0
    }

    /// A move that the game refuses, as at a wall, is part of play. It shows as no events.
    fn apply(&mut self, input: Input) -> Events {
        let mut events = Events::new();
        _ = self.0.apply(input, events::collect(&mut events));
        events
    }
}

fn not_recorded() -> PyErr {
    wrong("nothing was recorded; start with record=True")
}

fn seed_or_fresh(seed: Option<&Any<'_>>) -> PyResult<u64> {
    // Each of the standard library's hashers has random keys. A short seed is easier to type again.
    let fresh = || RandomState::new().hash_one(std::process::id()) >> 32;
    Ok(optional("seed", seed, 0..=u64::MAX)?.unwrap_or_else(fresh))
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules = None, seed = None, *, mode = "endless", goal = None, level = None, board = None, queue = None, hold = None, record = false))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        rules: Option<&Any<'_>>,
        seed: Option<&Any<'_>>,
        mode: &str,
        goal: Option<&Any<'_>>,
        level: Option<&Any<'_>>,
        board: Option<&Any<'_>>,
        queue: Option<&Any<'_>>,
        hold: Option<&Any<'_>>,
        record: bool,
    ) -> PyResult<Self> {
        let mut setup = Setup::new(rules::read(rules)?, seed_or_fresh(seed)?)
            .mode(arguments::mode(mode, goal)?);
        if let Some(level) = optional("level", level, 0..=u32::MAX)? {
            setup = setup.level(level);
        }
        if let Some(board) = board {
            let board = arguments::board(board)?;
            setup = setup.stack(board.stack).first_pieces(&board.pieces);
            if let Some(piece) = board.hold.filter(|_| queue.is_none()) {
                setup = setup.hold(piece);
            }
        }
        if let Some(queue) = queue {
            setup = setup.queue(&arguments::pieces("queue", queue)?);
        }
        if let Some(hold) = hold {
            setup = setup.hold(arguments::piece("hold", hold)?);
        }
        Ok(recorded::new(setup.start().map_err(wrong)?, record).into())
    }

    /// One action now: "left", "right", "cw", "ccw", "flip", "down", "drop" or "hold".
    fn input(&mut self, action: &Any<'_>) -> PyResult<Events> {
        Ok(self.apply(Input::act(arguments::action(action)?)))
    }

    /// Presses an action's button. It stays down, and repeats as time passes, until it is released.
    fn press(&mut self, action: &Any<'_>) -> PyResult<Events> {
        Ok(self.apply(Input::press(arguments::action(action)?)))
    }

    /// Lets go of an action's button.
    fn release(&mut self, action: &Any<'_>) -> PyResult<Events> {
        Ok(self.apply(Input::release(arguments::action(action)?)))
    }

    /// One step of gravity, with no time passing: the piece falls a row, or locks.
    fn step(&mut self) -> Events {
        self.apply(Input::Step)
    }

    /// Lets ticks pass. One long call gives the same game as many short ones.
    ///
    /// `until` is a kind of event, or several. Time then stops at the end of the first tick that has one.
    #[pyo3(signature = (ticks, *, until = None))]
    fn advance(&mut self, ticks: &Any<'_>, until: Option<&Any<'_>>) -> PyResult<Events> {
        let (mut ticks, until) = (integer("ticks", ticks, 0..=u64::MAX)?, Kinds::read(until)?);
        let mut events = Events::new();
        self.0.advance_until(&mut ticks, |event| {
            events.push(EventDict(event, None));
            until.has(event)
        });
        Ok(events)
    }

    /// Every place where the piece can come to rest, by shifts, turns and soft drops with no time passing.
    ///
    /// Those after hold come last, unless `hold` is false. `straight` leaves out any that lie under a
    /// filled cell. There are none between pieces, or after the game is over.
    #[pyo3(signature = (*, hold = true, straight = false))]
    fn placements(&self, hold: bool, straight: bool) -> Vec<Placement> {
        placement::list(self.core(), hold, straight).into_iter().map(Placement::from).collect()
    }

    /// The same placements, with the board and the features that `play` would leave after each.
    #[pyo3(signature = (*, hold = true, straight = false))]
    fn afterstates(&self, py: Python<'_>, hold: bool, straight: bool) -> PyResult<Afterstates> {
        Afterstates::of(py, self.core(), hold, straight)
    }

    /// Steers the piece to a placement, and locks it. With `hz`, the clock runs while it presses that
    /// many keys a second.
    ///
    /// Unless `wait` is false, it then advances through any delay before the next piece. If that piece
    /// enters inside the stack with no way out, as under "nes", it locks there and the game ends.
    #[pyo3(signature = (placement, *, wait = true, hz = None))]
    fn play(
        &mut self,
        placement: &Placement,
        wait: bool,
        hz: Option<&Any<'_>>,
    ) -> PyResult<Events> {
        let (wanted, mut events) = (placement.under(self.core().rules())?, Events::new());
        let pace = arguments::pace(hz)?;
        recorded::play_at(&mut self.0, pace, wanted, events::collect(&mut events)).map_err(
            |_| match pace {
                Some(pace) => wrong(format!("{} Hz cannot reach that placement now", pace.hz())),
                None => placement.illegal(),
            },
        )?;
        if wait {
            recorded::await_entry(&mut self.0, events::collect(&mut events));
        }
        Ok(events)
    }

    /// Takes back the last piece that locked, and all that followed the lock before it. It needs `record`.
    fn undo(&mut self) -> PyResult<()> {
        self.0.undo().then_some(()).ok_or_else(not_recorded)
    }

    /// Writes the game so far as a replay, for `tetris-cli replay play` or `tetris-sdl --replay`.
    ///
    /// Unless `force` is true, it replaces only an empty file, a save or a replay.
    #[pyo3(signature = (path, *, force = false))]
    fn save_replay(&self, path: PathBuf, force: bool) -> PyResult<()> {
        let replay = self.0.replay().ok_or_else(not_recorded)?;
        crate::files::write_replay(&path, &ReplayFile::new(replay), force)
    }

    /// An independent game in the same state, which will get the same pieces.
    fn copy(&self) -> Self {
        self.clone()
    }

    #[classmethod]
    fn _load(_class: &Bound<'_, PyType>, text: &str) -> PyResult<Self> {
        unpickle(text)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, (String,))> {
        Ok((py.get_type::<Self>().getattr("_load")?, (pickle(self)?,)))
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Any<'_>) -> Self {
        self.clone()
    }

    fn __repr__(&self) -> String {
        let game = self.core();
        let rules = Preset::of(game.rules()).map_or("custom rules", Preset::name);
        let (seed, pieces, score) = (game.seed(), game.pieces(), game.score());
        let over = if game.check_game_over().is_some() { ", over" } else { "" };
        format!("<Game: {rules}, seed {seed}, {pieces} pieces, score {score}{over}>")
    }
}
