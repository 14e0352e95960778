//! `Versus`: the match of a versus environment.

use std::sync::Arc;

use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use tetris_core::{Event, EventKind, Game, Input, Placement, Player};

use super::batch::Reset;
use super::episode::{Episode, Outcome};
use super::observation::View;
use super::outputs::Outputs;
use super::reward::Verdict;
use super::task::{KEYS, Options, Task, next_seed, released};
use super::teacher::Teacher;
use crate::arguments::{Any, integer, wrong};
use crate::bot::Bot;
use crate::game::Game as PyGame;
use crate::pickling::{pickle, unpickle};
use crate::recorded::{Controls, Side};
use crate::versus::{Match, player};

/// Each side's reward and observation, and whether the episode is terminated or truncated.
type Step<'py> = ([f64; 2], [Reset<'py>; 2], bool, bool);

/// Pickles hold its serde form, so a field is only ever added, with a default.
#[derive(Default, Serialize, Deserialize)]
struct Progress {
    /// The next episode's seed follows from it.
    seed: u64,
    steps: u64,
    attack: [u64; 2],
    teachers: [Teacher; 2],
}

enum Move {
    Action(usize),
    /// A bot is not held to drops. It has none if its piece cannot be placed.
    Placement(Option<Placement>),
}

/// The match of a versus environment. It is private to the package.
#[pyclass(module = "tetris_core._native")]
pub struct Versus {
    task: Arc<Task>,
    /// It plays the second side.
    opponent: Option<Bot>,
    /// A copy of the match.
    #[pyo3(get, name = "match")]
    played: Match,
    progress: Progress,
}

impl Versus {
    fn game(&self, player: Player) -> &Game {
        self.played.0.versus().game(player)
    }

    fn is_over(&self) -> bool {
        self.played.0.versus().outcome().is_some()
    }

    fn verdict(&self, player: Player) -> Verdict {
        match self.played.0.versus().outcome().and_then(|outcome| outcome.winner()) {
            Some(winner) if winner == player => Verdict::Won,
            Some(_) => Verdict::Lost,
            None => Verdict::Neither,
        }
    }

    fn total_reward(&self, player: Player) -> f64 {
        let attack = self.progress.attack[player.index()];
        self.task.reward.total(self.game(player), attack, self.verdict(player))
    }

    fn teach(&mut self, py: Python<'_>, bot: Bot, player: Player) -> PyResult<usize> {
        let game = self.played.0.versus().game(player);
        self.progress.teachers[player.index()].ask(py, &self.task, bot, game)
    }

    fn opponents_move(&mut self, py: Python<'_>, bot: Bot) -> PyResult<Move> {
        if self.task.drops.is_none() {
            return self.teach(py, bot, Player::Two).map(Move::Action);
        }
        let game = self.game(Player::Two).clone();
        let goal = self.task.goal(&game);
        bot.think(py, move |on_progress| Move::Placement(bot.best(&game, goal, None, on_progress)))
    }

    /// Returns whether the action was masked.
    fn play(&mut self, player: Player, chosen: Move) -> bool {
        let mut side = Side(&mut self.played.0, player);
        let mut on = |event| count_attack(&mut self.progress.attack[player.index()], event);
        match (chosen, &self.task.drops) {
            (Move::Action(action), Some(drops)) => {
                let choices = drops.choices(side.game());
                let played = drops.nearest(side.game(), choices, action);
                drops.play(&mut side, choices, played, on);
                return played != action;
            }
            (Move::Action(action), None) => {
                KEYS[action].1.into_iter().for_each(|key| side.input(key, &mut on))
            }
            (Move::Placement(placement), _) => {
                if placement.is_none_or(|placement| !side.place(placement, &mut on)) {
                    side.step(on);
                }
            }
        }
        false
    }

    /// Lets time pass. For drops, it then waits until both have a piece.
    fn advance(&mut self, ticks: u64) {
        let waits = Player::BOTH.map(|player| self.game(player).ticks_until_entry().unwrap_or(0));
        let ticks =
            if self.task.drops.is_some() { waits.into_iter().fold(ticks, u64::max) } else { ticks };
        let (played, attack) = (&mut self.played.0, &mut self.progress.attack);
        let mut on = |player: Player, event| count_attack(&mut attack[player.index()], event);
        played.advance(ticks, &mut on);
        // A game that ended on the last tick is judged on the next.
        if Player::BOTH
            .iter()
            .any(|&player| played.versus().game(player).check_game_over().is_some())
        {
            played.advance(1, on);
        }
    }

    fn observe<'py>(&self, py: Python<'py>, was_masked: [bool; 2]) -> PyResult<[Reset<'py>; 2]> {
        let side = |player: Player| {
            let mut game = self.game(player).clone();
            if self.task.observation.view == View::Afterstates {
                hide_holes(&mut game)?;
            }
            let outcome = Outcome { was_masked: was_masked[player.index()], ..Outcome::default() };
            let episode = Episode::showing(&self.task, game);
            let (seen, info) = Outputs::of(py, &self.task, [&episode], outcome)?.into_single(py)?;
            info.set_item("won", self.verdict(player) == Verdict::Won)?;
            PyResult::Ok((seen, info))
        };
        Ok([side(Player::One)?, side(Player::Two)?])
    }
}

fn count_attack(total: &mut u64, event: Event) {
    if let EventKind::Locked { lock, .. } = event.kind() {
        *total = total.saturating_add(lock.attack().into());
    }
}

/// A player is not shown where the holes of the waiting garbage are, so they are all put on the left.
fn hide_holes(game: &mut Game) -> PyResult<()> {
    let (waiting, travelling) = (game.waiting_garbage(), game.travelling_garbage());
    if waiting == 0 || game.check_game_over().is_some() {
        return Ok(());
    }
    game.apply(Input::cancel_garbage(waiting), |_| {}).map_err(wrong)?;
    if waiting > travelling {
        game.apply(Input::garbage(waiting - travelling, 0), |_| {}).map_err(wrong)?;
    }
    Ok(())
}

#[pymethods]
impl Versus {
    #[new]
    fn new(
        is_drops: bool,
        options: Options<'_>,
        most_steps: Option<&Any<'_>>,
        opponent: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let task = Arc::new(Task::of_match(is_drops, &options, most_steps)?);
        let opponent = opponent.map(|bot| Bot::read("opponent", bot)).transpose()?;
        let played = Match::between(task.start(0), task.start(0), task.records);
        Ok(Self { task, opponent, played, progress: Progress::default() })
    }

    /// The ticks that pass in a step.
    #[getter]
    fn ticks(&self) -> u64 {
        self.task.ticks
    }

    /// Starts again, as [`Episode::reset`] does. Both sides get a copy of the one game.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<u64>,
        game: Option<&PyGame>,
    ) -> PyResult<[Reset<'py>; 2]> {
        let seed = seed.unwrap_or_else(|| next_seed(self.progress.seed));
        let mut game = game.map_or_else(|| self.task.start(seed), |game| released(game.core()));
        if self.task.drops.is_some() && !game.rules().no_gravity() {
            let change =
                tetris_formats::rules::parse_change("no_gravity", "true").map_err(wrong)?;
            game.apply(Input::set_rule(change), |_| {}).map_err(wrong)?;
        }
        self.task.check_rules(Some(&game))?;
        self.played = Match::between(game.clone(), game, self.task.records);
        self.progress = Progress { seed, ..Progress::default() };
        if self.task.drops.is_some() && self.game(Player::One).ticks_until_entry().is_some() {
            self.advance(0);
        }
        self.observe(py, [false; 2])
    }

    /// Both sides move, and then time passes. `second` is ignored if a bot plays that side.
    fn step<'py>(&mut self, first: &Any<'py>, second: &Any<'py>) -> PyResult<Step<'py>> {
        let (py, last) = (first.py(), self.task.actions() - 1);
        let read = |action| integer("action", action, 0..=last).map(Move::Action);
        let first = read(first)?;
        let (mut rewards, mut was_masked) = ([0.0; 2], [false; 2]);
        if !self.is_over() {
            let second =
                self.opponent.map_or_else(|| read(second), |bot| self.opponents_move(py, bot))?;
            let before =
                Player::BOTH.map(|player| (self.game(player).score(), self.total_reward(player)));
            was_masked = [self.play(Player::One, first), self.play(Player::Two, second)];
            self.advance(self.task.ticks);
            rewards = Player::BOTH.map(|player| {
                let (score, total) = before[player.index()];
                let points = self.game(player).score().saturating_sub(score);
                self.task.reward.of_step(points) + (self.total_reward(player) - total)
            });
        }
        self.progress.steps = self.progress.steps.saturating_add(1);
        let is_truncated = self.progress.steps >= self.task.most_steps;
        Ok((rewards, self.observe(py, was_masked)?, self.is_over(), is_truncated))
    }

    /// Each side's observation and info, with no step.
    #[pyo3(name = "observe")]
    fn observe_now<'py>(&self, py: Python<'py>) -> PyResult<[Reset<'py>; 2]> {
        self.observe(py, [false; 2])
    }

    /// The action that a bot would take for a player.
    fn bot_action(&mut self, bot: &Any<'_>, side: &Any<'_>) -> PyResult<usize> {
        self.teach(bot.py(), Bot::read("bot", bot)?, player(side)?)
    }

    fn state(&self) -> PyResult<(Match, String)> {
        Ok((self.played.clone(), pickle(&self.progress)?))
    }

    fn restore(&mut self, played: &Match, progress: &str) -> PyResult<()> {
        for player in Player::BOTH {
            self.task.check_rules(Some(played.0.versus().game(player)))?;
        }
        (self.progress, self.played) = (unpickle(progress)?, played.clone());
        Ok(())
    }
}
