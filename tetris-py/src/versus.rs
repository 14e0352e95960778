//! `Match`.

use pyo3::prelude::*;
use pyo3::types::PyType;
use tetris_core::{Event, Input, Player};

use crate::arguments::{self, Any, integer, wrong};
use crate::events::{self, Events};
use crate::game::Game;
use crate::pickling::{pickle, unpickle};
use crate::placement::Placement;
use crate::recorded::Recorded;

/// Two games on one clock, which send each other garbage. The players are 0 and 1.
///
/// Each starts from a copy of `game`, unless `other` is given for player 1. Attack arrives on the next
/// tick, and the winner is decided then too, so advance at least one tick after each turn. A match
/// keeps no replay.
///
/// Each method that changes the match returns the events that it caused, each with its "player".
#[pyclass(module = "tetris_core", eq)]
#[derive(Clone, PartialEq)]
pub struct Match(Box<tetris_core::Match>);

fn player(number: &Any<'_>) -> PyResult<Player> {
    Ok(Player::BOTH[integer("player", number, 0..=1usize)?])
}

impl Match {
    fn run<'py>(
        &mut self,
        py: Python<'py>,
        change: impl FnOnce(&mut tetris_core::Match, &mut dyn FnMut(Player, Event)),
    ) -> PyResult<Events<'py>> {
        let mut events = Vec::new();
        change(&mut self.0, &mut |player, event| events.push((player, event)));
        let dict = |(player, event): (Player, Event)| {
            let dict = events::dict(py, event)?;
            dict.set_item("player", player.index()).map(|()| dict)
        };
        events.into_iter().map(dict).collect()
    }

    /// A move that the game refuses shows as no events.
    fn apply<'py>(&mut self, number: &Any<'py>, input: Input) -> PyResult<Events<'py>> {
        let player = player(number)?;
        self.run(number.py(), |versus, on| _ = versus.apply(player, input, on))
    }
}

#[pymethods]
impl Match {
    #[new]
    #[pyo3(signature = (game, other = None))]
    fn new(game: &Game, other: Option<&Game>) -> Self {
        let (first, second) = (game.core().clone(), other.unwrap_or(game).core().clone());
        Self(tetris_core::Match::between(first, second).into())
    }

    /// A copy of a player's game, to read or to search. Changing it does not change the match.
    fn game(&self, player: &Any<'_>) -> PyResult<Game> {
        Ok(Recorded::new(self.0.game(self::player(player)?).clone(), false).into())
    }

    /// As `Game.input`, for one player.
    fn input<'py>(&mut self, player: &Any<'py>, action: &Any<'_>) -> PyResult<Events<'py>> {
        self.apply(player, Input::act(arguments::action(action)?))
    }

    /// As `Game.press`, for one player.
    fn press<'py>(&mut self, player: &Any<'py>, action: &Any<'_>) -> PyResult<Events<'py>> {
        self.apply(player, Input::press(arguments::action(action)?))
    }

    /// As `Game.release`, for one player.
    fn release<'py>(&mut self, player: &Any<'py>, action: &Any<'_>) -> PyResult<Events<'py>> {
        self.apply(player, Input::release(arguments::action(action)?))
    }

    /// As `Game.step`, for one player.
    fn step<'py>(&mut self, player: &Any<'py>) -> PyResult<Events<'py>> {
        self.apply(player, Input::Step)
    }

    /// Steers a player's piece to a placement, and locks it. No time passes.
    fn play<'py>(&mut self, player: &Any<'py>, placement: &Placement) -> PyResult<Events<'py>> {
        let (py, player) = (player.py(), self::player(player)?);
        let game = self.0.game(player);
        let mut inputs =
            game.inputs_for(placement.under(game.rules())?).map_err(|_| placement.illegal())?;
        let mut result = Ok(());
        let events = self.run(py, |versus, on| {
            result = inputs.try_for_each(|input| versus.apply(player, input, &mut *on))
        });
        result.map_err(wrong).and(events)
    }

    /// Lets ticks pass in both games.
    fn advance<'py>(&mut self, py: Python<'py>, ticks: &Any<'_>) -> PyResult<Events<'py>> {
        let ticks = integer("ticks", ticks, 0..=u64::MAX)?;
        self.run(py, |versus, on| versus.advance(ticks, on))
    }

    /// An independent match in the same state.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// Whether the match has ended.
    #[getter]
    fn over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// The player who won. It is None while the match goes on, and after a draw.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.0.outcome()?.winner().map(Player::index)
    }

    /// As `Game.checksum`, for the whole match.
    #[getter]
    fn checksum(&self) -> u64 {
        self.0.checksum()
    }

    #[classmethod]
    fn _load(_class: &Bound<'_, PyType>, text: &str) -> PyResult<Self> {
        unpickle(text).map(Self)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, (String,))> {
        Ok((py.get_type::<Self>().getattr("_load")?, (pickle(&self.0)?,)))
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Any<'_>) -> Self {
        self.clone()
    }
}
