//! `Game`.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyType;
use serde::{Deserialize, Serialize};
use tetris_core::replay::RecordedGame;
use tetris_core::{Handling, Input, Setup};
use tetris_formats::replay::ReplayFile;

use crate::afterstates::Afterstates;
use crate::arguments::{self, Any, integer, optional, wrong};
use crate::events::{self, CellTuple, Events};
use crate::pickling::{pickle, unpickle};
use crate::placement::{self, Placement};
use crate::recorded;
use crate::rules::{self, Rules};

/// One game. The same rules, seed and inputs give the same game as in Rust, on every platform.
///
/// `rules` is a preset's name, a rules file's path or `Rules`. With no `seed`, a fresh one is drawn.
/// `mode` is "endless", "sprint", "ultra", "marathon", "dig" or "zen", and `goal` its lines. `board` is
/// rows of text from the top down, a fumen, or another game's `board`. `queue` is the only pieces to
/// play, such as "TIOL", and `hold` the piece that starts in hold. With `record`, it keeps a replay.
///
/// Each method that changes the game returns the events that it caused.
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

    /// A move that the game refuses, as at a wall, is part of play. It shows as no events.
    fn apply(&mut self, input: Input) -> Events {
        let mut events = Events::new();
        _ = self.0.apply(input, events::collect(&mut events));
        events
    }

    /// An edit that the game refuses is the caller's mistake.
    fn edit(&mut self, input: Input) -> PyResult<Events> {
        let mut events = Events::new();
        self.0.apply(input, events::collect(&mut events)).map_err(wrong)?;
        Ok(events)
    }

    fn column(&self, name: &str, value: &Any<'_>) -> PyResult<u8> {
        integer(name, value, 0..=self.core().rules().width() as u8 - 1)
    }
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
    fn advance(&mut self, ticks: &Any<'_>) -> PyResult<Events> {
        let mut events = Events::new();
        self.0.advance(integer("ticks", ticks, 0..=u64::MAX)?, events::collect(&mut events));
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

    /// Steers the piece to a placement, and locks it.
    ///
    /// Unless `wait` is false, it then advances through any delay before the next piece. If that piece
    /// enters inside the stack with no way out, as under "nes", it locks there and the game ends.
    #[pyo3(signature = (placement, *, wait = true))]
    fn play(&mut self, placement: &Placement, wait: bool) -> PyResult<Events> {
        let (wanted, mut events) = (placement.under(self.core().rules())?, Events::new());
        self.0.play(wanted, events::collect(&mut events)).map_err(|_| placement.illegal())?;
        if wait {
            recorded::await_entry(&mut self.0, events::collect(&mut events));
        }
        Ok(events)
    }

    /// Garbage arrives, with its hole in a column. It rises at the next lock that clears nothing,
    /// unless attack has cancelled it.
    fn receive_garbage(&mut self, rows: &Any<'_>, hole: &Any<'_>) -> PyResult<Events> {
        Ok(self.apply(Input::garbage(integer("rows", rows, 0..=255)?, self.column("hole", hole)?)))
    }

    /// Garbage rises at once, with its hole in a column.
    fn rise(&mut self, rows: &Any<'_>, hole: &Any<'_>) -> PyResult<Events> {
        self.edit(Input::rise(integer("rows", rows, 0..=255)?, 1 << self.column("hole", hole)?))
    }

    /// Fills or empties a cell. `tile` is one of the numbers that `board` holds.
    fn set_tile(&mut self, x: &Any<'_>, y: &Any<'_>, tile: &Any<'_>) -> PyResult<Events> {
        let (x, y) = (self.column("x", x)?, integer("y", y, 0..=self.core().rules().height() - 1)?);
        self.edit(Input::set_tile(x.into(), y, arguments::tile("tile", tile)?))
    }

    /// Adds a piece to the end of the `queue` that the game was given.
    fn supply(&mut self, piece: &Any<'_>) -> PyResult<Events> {
        self.edit(Input::supply(arguments::piece("piece", piece)?))
    }

    /// Sets how held buttons repeat: the milliseconds before a shift repeats (DAS) and between repeats
    /// (ARR), and how many times as fast as gravity a soft drop is (SDF), or None for instant.
    fn set_handling(
        &mut self,
        das: &Any<'_>,
        arr: &Any<'_>,
        sdf: Option<&Any<'_>>,
    ) -> PyResult<()> {
        let handling = Handling::new()
            .with_repeat_delay(integer("das", das, 0..=2000)?)
            .with_repeat_interval(integer("arr", arr, 0..=2000)?);
        let handling = match optional("sdf", sdf, 0..=1000)? {
            Some(factor) => handling.with_soft_drop_factor(factor),
            None => handling.with_instant_soft_drop(),
        };
        // Only a game that is over refuses it, and there it would change nothing.
        self.apply(Input::set_handling(handling));
        Ok(())
    }

    /// Writes the game so far as a replay, for `tetris-cli replay play` or `tetris-sdl --replay`.
    ///
    /// Unless `force` is true, it replaces only an empty file, a save or a replay.
    #[pyo3(signature = (path, *, force = false))]
    fn save_replay(&self, path: PathBuf, force: bool) -> PyResult<()> {
        let replay =
            self.0.replay().ok_or_else(|| wrong("nothing was recorded; start with record=True"))?;
        crate::files::write_replay(&path, &ReplayFile::new(replay), force)
    }

    /// An independent game in the same state, which will get the same pieces.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// The rules.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.core().rules().clone())
    }

    /// The seed.
    #[getter]
    fn seed(&self) -> u64 {
        self.core().seed()
    }

    /// A number that differs, all but certainly, between any two different states of a game.
    #[getter]
    fn checksum(&self) -> u64 {
        self.core().checksum()
    }

    /// The score.
    #[getter]
    fn score(&self) -> u64 {
        self.core().score()
    }

    /// How many rows have been cleared.
    #[getter]
    fn lines(&self) -> u32 {
        self.core().lines()
    }

    /// The level.
    #[getter]
    fn level(&self) -> u32 {
        self.core().level()
    }

    /// How many pieces have locked.
    #[getter]
    fn pieces(&self) -> u64 {
        self.core().pieces()
    }

    /// How many ticks have passed.
    #[getter]
    fn tick(&self) -> u64 {
        self.core().tick()
    }

    /// The ticks until the next piece enters, between pieces, or else 0.
    #[getter]
    fn ticks_until_entry(&self) -> u64 {
        self.core().ticks_until_entry().unwrap_or(0)
    }

    /// Whether the game has ended.
    #[getter]
    fn over(&self) -> bool {
        self.core().check_game_over().is_some()
    }

    /// Why it ended, such as "block_out" or "goal_reached", or None.
    #[getter]
    fn reason(&self) -> Option<String> {
        self.core().check_game_over().and_then(events::word)
    }

    /// A new array of the stack, without the piece in play. `board[y, x]` counts from the bottom left.
    ///
    /// A cell is 0 if empty, 1 to 7 for the pieces in the order of `PIECES`, 8 for garbage, or 9 to 15
    /// for an item.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<u8>> {
        let (stack, rules) = (self.core().stack(), self.core().rules());
        let code = |(y, x)| events::tile_code(stack.tile(x as i32, y as i32));
        Array2::from_shape_fn((rules.height() as usize, rules.width() as usize), code)
            .into_pyarray(py)
    }

    /// The letter of the piece in play, or None.
    #[getter]
    fn piece(&self) -> Option<char> {
        self.core().active().map(|active| active.piece().letter())
    }

    /// The cells of the piece in play as (x, y), or None.
    #[getter]
    fn cells(&self) -> Option<CellTuple> {
        self.core().active().map(|active| events::cells(active.cells()))
    }

    /// The cells on which a drop would put it, or None.
    #[getter]
    fn ghost(&self) -> Option<CellTuple> {
        self.core().ghost().map(events::cells)
    }

    /// The letter of the piece in hold, or None.
    #[getter]
    fn hold(&self) -> Option<char> {
        self.core().hold().map(|piece| piece.letter())
    }

    /// Whether hold can be used now.
    #[getter]
    fn can_hold(&self) -> bool {
        self.core().can_hold()
    }

    /// The letters of the previews.
    #[getter]
    fn next(&self) -> String {
        self.core().next_pieces().map(|next| next.piece().letter()).collect()
    }

    /// How many locks in a row have cleared rows.
    #[getter]
    fn combo(&self) -> u32 {
        self.core().combo()
    }

    /// Whether four rows or a spin clear would be back-to-back now.
    #[getter]
    fn back_to_back(&self) -> bool {
        self.core().back_to_back()
    }

    /// How many rows of garbage wait.
    #[getter]
    fn garbage(&self) -> u32 {
        self.core().waiting_garbage()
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
        let rules = self.rules().preset().unwrap_or("custom rules");
        let (seed, pieces, over) =
            (self.seed(), self.pieces(), if self.over() { ", over" } else { "" });
        format!("<Game: {rules}, seed {seed}, {pieces} pieces, score {}{over}>", self.score())
    }
}
