//! `Bot` and `Plan`.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyType;
use serde::{Deserialize, Serialize};
use tetris_core::bot::Bot as QuickBot;
use tetris_core::{Game, Pace};
use tetris_search::bot::{Budget, Goal, Search};

use crate::arguments::{self, Any, optional, wrong};
use crate::events::{self, Events};
use crate::game::Game as PyGame;
use crate::interrupt::{OnProgress, interruptibly};
use crate::pickling::{pickle, unpickle};
use crate::placement::Placement;
use crate::recorded::{Controls, await_entry};

type Move = tetris_core::Placement;

const USUAL_NODES: u64 = 20_000;
/// A longer search is cut into slices of this size, between which it can be ended.
const SLICE_NODES: u64 = 250_000;
const SLICE_TIME: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Style {
    Survive,
    Attack,
    Strong,
    Perfect,
}

const STYLES: [(&str, Style); 4] = [
    ("survive", Style::Survive),
    ("attack", Style::Attack),
    ("strong", Style::Strong),
    ("perfect", Style::Perfect),
];

/// The moves that an environment's actions can play.
#[derive(Clone, Copy)]
pub struct Among<'a> {
    pub moves: &'a [Move],
    /// Whether later moves will also have to be straight drops.
    pub are_drops: bool,
}

/// A player that sees only what a person would. It keeps nothing from one move to the next.
///
/// `style` is "survive", "attack", "strong" or "perfect". The last two search: they try `nodes`
/// placements for each move, which gives the same move on every run, or think for `time` milliseconds.
/// With `hz`, it chooses only what that many key presses a second can reach while the clock runs.
///
/// Other threads run while it thinks, and Ctrl-C ends its thinking.
#[pyclass(module = "tetris_core", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Hash, Serialize, Deserialize)]
pub struct Bot {
    style: Style,
    /// How many placements it tries for each move, if it was told.
    #[pyo3(get)]
    nodes: Option<u64>,
    /// How many milliseconds it thinks for each move, if it was told.
    #[pyo3(get)]
    time: Option<u32>,
    /// Its pace, if it has one.
    #[pyo3(get)]
    hz: Option<u32>,
}

impl Bot {
    /// What an environment takes for a bot: a `Bot`, or a style's name.
    pub fn read(name: &str, value: &Any<'_>) -> PyResult<Self> {
        let bot = match (value.extract::<Self>(), value.extract::<String>()) {
            (Ok(bot), _) => bot,
            (_, Ok(style)) => Self::new(&style, None, None, None)?,
            _ => return Err(arguments::wrong_type(name, "a Bot or a style's name", value)),
        };
        match bot.hz {
            Some(_) => Err(wrong(format!("{name} cannot have hz: an environment sets the pace"))),
            None => Ok(bot),
        }
    }

    /// Runs `work`, which thinks about one move, while other Python threads run.
    pub fn think<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(OnProgress<'_>) -> T + Send + 'static,
    ) -> PyResult<T> {
        let is_one_slice = self.nodes.is_none_or(|nodes| nodes <= SLICE_NODES)
            && self.duration().is_none_or(|time| time <= SLICE_TIME);
        match is_one_slice {
            true => Ok(py.detach(|| work(&|_| {}))),
            false => interruptibly(py, |on_progress| Ok(work(on_progress))),
        }
    }

    /// Its move. Only the strong bot plays for `goal`. With `among` it is one of those, whatever its pace.
    pub fn best(
        self,
        game: &Game,
        goal: Goal,
        among: Option<Among<'_>>,
        on: OnProgress<'_>,
    ) -> Option<Move> {
        match self.style {
            _ if self.awaits_entry(game) => None,
            Style::Survive => self.ask(QuickBot::survivor(), game, among),
            // Its lookahead would count on tucks.
            Style::Attack if among.is_some_and(|among| among.are_drops) => {
                self.ask(QuickBot::attacker().with_lookahead(0, 1), game, among)
            }
            Style::Attack => self.ask(QuickBot::attacker(), game, among),
            Style::Strong | Style::Perfect => {
                Some(self.search(game, goal, among, on).plan()?.first())
            }
        }
    }

    /// Only an initial turn makes it worth choosing before the next preview is seen.
    fn awaits_entry(self, game: &Game) -> bool {
        game.ticks_until_entry().is_some() && !(self.hz.is_some() && game.rules().initial_turn())
    }

    fn ask(
        self,
        bot: QuickBot<impl tetris_core::bot::Evaluation>,
        game: &Game,
        among: Option<Among<'_>>,
    ) -> Option<Move> {
        match (among, self.pace()) {
            (Some(among), _) => {
                bot.choose_among(game.rules(), &game.position(), among.moves.iter().copied())
            }
            (None, Some(pace)) => bot.choose_at(pace, game),
            (None, None) => bot.choose(game.rules(), &game.position()),
        }
    }

    fn search(
        self,
        game: &Game,
        goal: Goal,
        among: Option<Among<'_>>,
        on_progress: OnProgress<'_>,
    ) -> Search {
        let goal = if self.style == Style::Perfect { Goal::PerfectClears } else { goal };
        let mut search = Search::for_game(game, goal, self.pace());
        if let Some(among) = among {
            search = search.with_first_moves(among.moves.iter().copied());
            if among.are_drops {
                search = search.with_straight_drops();
            }
        }
        let (start, nodes) = (Instant::now(), self.nodes.unwrap_or(USUAL_NODES));
        loop {
            let (slice, is_last) = match self.duration() {
                Some(time) => {
                    let left = time.saturating_sub(start.elapsed());
                    (Budget::time(left.min(SLICE_TIME)), left <= SLICE_TIME)
                }
                None => {
                    let left = nodes.saturating_sub(search.nodes());
                    (Budget::nodes(left.min(SLICE_NODES)), left <= SLICE_NODES)
                }
            };
            search.think(slice);
            if is_last || search.is_finished() {
                return search;
            }
            on_progress(0.0);
        }
    }

    fn searches(self) -> bool {
        matches!(self.style, Style::Strong | Style::Perfect)
    }

    fn duration(self) -> Option<Duration> {
        self.time.map(|milliseconds| Duration::from_millis(milliseconds.into()))
    }

    fn pace(self) -> Option<Pace> {
        self.hz.and_then(Pace::new)
    }

    /// It thinks about a copy, so that other threads may use the game meanwhile.
    fn move_for(self, game: &Bound<'_, PyGame>) -> PyResult<Option<Move>> {
        let copy = game.try_borrow()?.core().clone();
        self.think(game.py(), move |on_progress| {
            self.best(&copy, Goal::of(&copy), None, on_progress)
        })
    }
}

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (style = "strong", *, nodes = None, time = None, hz = None))]
    fn new(
        style: &str,
        nodes: Option<&Any<'_>>,
        time: Option<&Any<'_>>,
        hz: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let bot = Self {
            style: arguments::choice("style", style, &STYLES)?,
            nodes: optional("nodes", nodes, 0..=u64::MAX)?,
            time: optional("time, in milliseconds,", time, 0..=u32::MAX)?,
            hz: arguments::pace(hz)?.map(Pace::hz),
        };
        match (bot.nodes, bot.time) {
            (Some(_), Some(_)) => Err(wrong("give nodes or time, not both")),
            (None, None) => Ok(bot),
            _ if bot.searches() => Ok(bot),
            _ => Err(wrong("nodes and time need the style strong or perfect")),
        }
    }

    /// The name of its style.
    #[getter]
    fn style(&self) -> &'static str {
        STYLES[self.style as usize].0
    }

    /// Its move, for `Game.play` or `Match.play`. It is None if no piece can be placed now.
    fn choose(&self, game: &Bound<'_, PyGame>) -> PyResult<Option<Placement>> {
        Ok(self.move_for(game)?.map(Placement::from))
    }

    /// The best plan for each first move, best first. It needs the style "strong" or "perfect".
    fn plans(&self, game: &Bound<'_, PyGame>) -> PyResult<Vec<Plan>> {
        if !self.searches() {
            return Err(wrong("plans need the style strong or perfect"));
        }
        let (bot, copy) = (*self, game.try_borrow()?.core().clone());
        bot.think(game.py(), move |on_progress| match bot.awaits_entry(&copy) {
            true => Vec::new(),
            false => bot
                .search(&copy, Goal::of(&copy), None, on_progress)
                .plans()
                .map(Plan::from)
                .collect(),
        })
    }

    /// Plays one piece of a game, at its pace if it has one, and returns the events.
    ///
    /// It first waits for the piece, if it must. One that it cannot place falls and locks.
    fn play(&self, game: &Bound<'_, PyGame>) -> PyResult<Events> {
        let (mut events, pieces) = (Events::new(), game.try_borrow()?.core().pieces());
        let mut has_waited = false;
        loop {
            let chosen = self.move_for(game)?;
            let mut game = game.try_borrow_mut()?;
            let (recorded, on) = (game.recorded_mut(), events::collect(&mut events));
            match (chosen, recorded.game().ticks_until_entry()) {
                (Some(chosen), _) => crate::recorded::play_at(recorded, self.pace(), chosen, on)
                    .map_err(|_| wrong("the game was changed while the bot thought"))?,
                (None, Some(_)) => await_entry(recorded, on),
                // No paced move is listed while a press waits for the game to read it.
                (None, None) if self.hz.is_some() && !has_waited => {
                    has_waited = true;
                    recorded.advance(1, on);
                }
                (None, None) => recorded.step(on),
            }
            if recorded.game().pieces() != pieces || recorded.game().check_game_over().is_some() {
                return Ok(events);
            }
        }
    }

    #[classmethod]
    fn _load(_class: &Bound<'_, PyType>, text: &str) -> PyResult<Self> {
        unpickle(text)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, (String,))> {
        Ok((py.get_type::<Self>().getattr("_load")?, (pickle(self)?,)))
    }

    fn __repr__(&self) -> String {
        let given = [
            ("nodes", self.nodes),
            ("time", self.time.map(u64::from)),
            ("hz", self.hz.map(u64::from)),
        ];
        let given =
            given.into_iter().filter_map(|(name, value)| Some(format!(", {name}={}", value?)));
        format!("Bot('{}'{})", self.style(), String::from_iter(given))
    }
}

/// The best line that a bot has found after one first move, from `Bot.plans`.
#[pyclass(module = "tetris_core", frozen, eq)]
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The move to play now.
    #[pyo3(get)]
    first: Placement,
    /// That move, and those that the bot means to play after it.
    #[pyo3(get)]
    moves: Vec<Placement>,
    /// What the plan is worth; more is better. Compare it only between plans of the same length.
    #[pyo3(get)]
    value: f32,
}

impl From<tetris_search::bot::Plan> for Plan {
    fn from(plan: tetris_search::bot::Plan) -> Self {
        let moves = plan.moves().iter().copied().map(Placement::from).collect();
        Self { first: plan.first().into(), moves, value: plan.value() }
    }
}

#[pymethods]
impl Plan {
    #[classmethod]
    fn _load(_class: &Bound<'_, PyType>, text: &str) -> PyResult<Self> {
        unpickle(text)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, (String,))> {
        Ok((py.get_type::<Self>().getattr("_load")?, (pickle(self)?,)))
    }

    fn __repr__(&self) -> String {
        format!("<Plan: {} moves, worth {:.2}>", self.moves.len(), self.value)
    }
}
