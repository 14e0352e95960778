//! `Match`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyType;
use tetris_core::replay::{MatchReplay, RecordedGame, RecordedMatch};
use tetris_core::{Event, Input, Player};
use tetris_formats::replay::ReplayFile;
use tetris_formats::save::Opponent;
use tetris_formats::script::{self, Command};

use crate::arguments::{self, Any, integer, wrong};
use crate::events::{EventDict, Events, Kinds};
use crate::game::Game;
use crate::pickling::{pickle, unpickle};
use crate::placement::Placement;
use crate::recorded::{Controls, Side};

/// Two games on one clock, which send each other garbage. The players are 0 and 1.
///
/// Each starts from a copy of `game`, unless `other` is given for player 1. Attack arrives on the next
/// tick, and the winner is decided then too, so advance at least one tick after each turn. With
/// `record`, it keeps a replay.
///
/// Each method that changes the match returns the events that it caused, each with its "player".
#[pyclass(module = "tetris_core", eq)]
#[derive(Clone)]
pub struct Match(pub Box<RecordedMatch>);

/// How a match came to its state makes no difference.
impl PartialEq for Match {
    fn eq(&self, other: &Self) -> bool {
        self.0.versus() == other.0.versus()
    }
}

pub fn player(number: &Any<'_>) -> PyResult<Player> {
    Ok(Player::BOTH[integer("player", number, 0..=1usize)?])
}

fn collect(events: &mut Events) -> impl FnMut(Player, Event) {
    |player, event| events.push(EventDict(event, Some(player)))
}

impl Match {
    pub fn between(one: tetris_core::Game, two: tetris_core::Game, records: bool) -> Self {
        Self(Box::new(match records {
            true => RecordedMatch::between(one, two),
            false => RecordedMatch::unrecorded(tetris_core::Match::between(one, two)),
        }))
    }

    /// A move that the game refuses shows as no events.
    fn apply(&mut self, number: &Any<'_>, input: Input) -> PyResult<Events> {
        let mut events = Events::new();
        _ = self.0.apply(player(number)?, input, collect(&mut events));
        Ok(events)
    }
}

#[pymethods]
impl Match {
    #[new]
    #[pyo3(signature = (game, other = None, *, record = false))]
    fn new(game: &Game, other: Option<&Game>, record: bool) -> Self {
        Self::between(game.core().clone(), other.unwrap_or(game).core().clone(), record)
    }

    /// A copy of a player's game, to read or to search. Changing it does not change the match.
    fn game(&self, player: &Any<'_>) -> PyResult<Game> {
        Ok(RecordedGame::unrecorded(self.0.versus().game(self::player(player)?).clone()).into())
    }

    /// As `Game.input`, for one player.
    fn input(&mut self, player: &Any<'_>, action: &Any<'_>) -> PyResult<Events> {
        self.apply(player, Input::act(arguments::action(action)?))
    }

    /// As `Game.press`, for one player.
    fn press(&mut self, player: &Any<'_>, action: &Any<'_>) -> PyResult<Events> {
        self.apply(player, Input::press(arguments::action(action)?))
    }

    /// As `Game.release`, for one player.
    fn release(&mut self, player: &Any<'_>, action: &Any<'_>) -> PyResult<Events> {
        self.apply(player, Input::release(arguments::action(action)?))
    }

    /// As `Game.step`, for one player.
    fn step(&mut self, player: &Any<'_>) -> PyResult<Events> {
        self.apply(player, Input::Step)
    }

    /// Steers a player's piece to a placement, and locks it. No time passes.
    fn play(&mut self, player: &Any<'_>, placement: &Placement) -> PyResult<Events> {
        let (player, mut events) = (self::player(player)?, Events::new());
        if self.over() {
            return Err(wrong(tetris_core::InputError::GameOver));
        }
        let mut side = Side(&mut self.0, player);
        let wanted = placement.under(side.game().rules())?;
        let is_played = side.place(wanted, |event| events.push(EventDict(event, Some(player))));
        if is_played { Ok(events) } else { Err(placement.illegal()) }
    }

    /// Edits one player's game, in a script's words, such as "cancel 2 rule lock_delay 90". If one is not
    /// valid it raises `ValueError`, and none is made.
    fn edit(&mut self, player: &Any<'_>, edits: &Any<'_>) -> PyResult<Events> {
        let (player, edits) = (self::player(player)?, arguments::string("edits", edits)?);
        let (mut trial, mut inputs, mut events) =
            (self.0.versus().clone(), Vec::new(), Events::new());
        for (number, command) in
            (1..).zip(script::commands(&edits, self.0.versus().game(player).rules()))
        {
            let input = match command.map_err(|error| wrong(error.message()))?.1 {
                Command::Input(input @ Input::Garbage { .. }) => input,
                Command::Input(input) if input.is_edit() => input,
                _ => return Err(wrong(format!("command {number} is not an edit"))),
            };
            trial
                .apply(player, input, |_, _| {})
                .map_err(|error| wrong(format!("edit {number}: {error}")))?;
            inputs.push(input);
        }
        for input in inputs {
            self.0.apply(player, input, collect(&mut events)).map_err(wrong)?;
        }
        Ok(events)
    }

    /// As `Game.advance`, for both games. Either player's event can stop it.
    #[pyo3(signature = (ticks, *, until = None))]
    fn advance(&mut self, ticks: &Any<'_>, until: Option<&Any<'_>>) -> PyResult<Events> {
        let (mut ticks, until) = (integer("ticks", ticks, 0..=u64::MAX)?, Kinds::read(until)?);
        let mut events = Events::new();
        self.0.advance_until(&mut ticks, |player, event| {
            events.push(EventDict(event, Some(player)));
            until.has(event)
        });
        Ok(events)
    }

    /// As `Game.save_replay`, with both sides. It needs `record`.
    #[pyo3(signature = (path, *, force = false))]
    fn save_replay(&self, path: PathBuf, force: bool) -> PyResult<()> {
        let unrecorded = || wrong("nothing was recorded; start the match itself with record=True");
        let file = ReplayFile::of_match(self.0.replay().ok_or_else(unrecorded)?, Opponent::Human);
        crate::files::write_replay(&path, &file, force)
    }

    /// An independent match in the same state.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// Whether the match has ended.
    #[getter]
    fn over(&self) -> bool {
        self.0.versus().outcome().is_some()
    }

    /// The player who won. It is None while the match goes on, and after a draw.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.0.versus().outcome()?.winner().map(Player::index)
    }

    /// As `Game.checksum`, for the whole match.
    #[getter]
    fn checksum(&self) -> u64 {
        self.0.versus().checksum()
    }

    #[classmethod]
    #[pyo3(signature = (text, replays = None))]
    fn _load(_class: &Bound<'_, PyType>, text: &str, replays: Option<&str>) -> PyResult<Self> {
        let recorded = match replays.map(unpickle).transpose()? {
            Some(sides) => RecordedMatch::resume(unpickle(text)?, MatchReplay::new(sides))
                .ok_or_else(|| wrong("the pickle is damaged: its replay is of another match"))?,
            None => RecordedMatch::unrecorded(unpickle(text)?),
        };
        Ok(Self(recorded.into()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, (String, Option<String>))> {
        let replays = self.0.replay().map(|replay| pickle(&replay.into_sides())).transpose()?;
        Ok((py.get_type::<Self>().getattr("_load")?, (pickle(self.0.versus())?, replays)))
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Any<'_>) -> Self {
        self.clone()
    }
}
