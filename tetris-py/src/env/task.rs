//! An environment's options, checked.

use std::collections::BTreeSet;
use std::time::Duration;

use pyo3::prelude::*;
use tetris_core::{Action, Game, Mode, Rules, Setup, SetupError};
use tetris_search::bot::Goal;

use super::drops::Drops;
use super::observation::{Observation, View};
use super::reward::Reward;
use crate::arguments::{self, Any, optional, wrong};
use crate::rules;

/// The actions of `Keys-v0`.
pub const KEYS: [(&str, Option<Action>); 9] = [
    ("none", None),
    ("left", Some(Action::Left)),
    ("right", Some(Action::Right)),
    ("cw", Some(Action::RotateCw)),
    ("ccw", Some(Action::RotateCcw)),
    ("flip", Some(Action::Rotate180)),
    ("down", Some(Action::SoftDrop)),
    ("drop", Some(Action::HardDrop)),
    ("hold", Some(Action::Hold)),
];

/// The time that passes after a key, unless `ticks` says otherwise.
const KEY_TIME: Duration = Duration::from_millis(100);
/// The same after a match's turn of drops.
const TURN_TIME: Duration = Duration::from_millis(200);

/// The fields of the Python class `Options`.
#[derive(FromPyObject)]
pub struct Options<'py> {
    rules: Any<'py>,
    mode: String,
    goal: Option<Any<'py>>,
    level: Option<Any<'py>>,
    reward: Any<'py>,
    observation: String,
    ticks: Option<Any<'py>>,
    record: bool,
}

/// What all the games of a batch share.
pub struct Task {
    /// As they were given, before any stage.
    pub rules: Rules,
    /// The most that any stage shows.
    pub previews: usize,
    mode: Mode,
    level: u32,
    is_match: bool,
    /// It is `None` for `Keys-v0`.
    pub drops: Option<Drops>,
    pub ticks: u64,
    pub reward: Reward,
    pub observation: Observation,
    pub records: bool,
    pub most_steps: u64,
}

impl Task {
    pub fn new(
        is_drops: bool,
        options: &Options<'_>,
        most_steps: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let rules = rules::read(Some(&options.rules))?;
        Self::under(rules, false, is_drops, options, most_steps)
    }

    /// The task of each side of a match. Drops are played in turns, with no gravity: one piece could
    /// otherwise lock while the other waits to enter.
    pub fn of_match(
        is_drops: bool,
        options: &Options<'_>,
        most_steps: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let mut rules = rules::read(Some(&options.rules))?;
        if is_drops {
            rules = rules.to_builder().no_gravity(true).build().map_err(wrong)?;
        }
        let task = Self::under(rules, true, is_drops, options, most_steps)?;
        if task.ticks == 0 {
            return Err(wrong("attack arrives as time passes, so a match needs ticks above 0"));
        }
        if task.observation.view == View::Afterstates && matches!(task.mode, Mode::Dig { .. }) {
            return Err(wrong(
                "in a match, `afterstates` cannot go with a dig: it would show the rows to come",
            ));
        }
        Ok(task)
    }

    fn under(
        rules: Rules,
        is_match: bool,
        is_drops: bool,
        options: &Options<'_>,
        most_steps: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let view = arguments::choice("observation", &options.observation, &View::NAMES)?;
        if view == View::Afterstates && !is_drops {
            return Err(wrong("the observation `afterstates` is for Drops-v0"));
        }
        let usual_ticks = match (is_drops, is_match) {
            (false, _) => rules.tick_rate().ticks(KEY_TIME).max(1),
            (true, true) => rules.tick_rate().ticks(TURN_TIME).max(1),
            (true, false) => 0,
        };
        let stages = rules_by_level(&rules);
        let previews = stages.iter().map(|(_, rules)| rules.previews()).fold(0, usize::max);
        let task = Self {
            previews,
            is_match,
            mode: arguments::mode(&options.mode, options.goal.as_ref())?,
            level: optional("level", options.level.as_ref(), 0..=u32::MAX)?
                .unwrap_or(*rules.start_levels().start()),
            drops: is_drops.then(|| Drops::new(rules.width() as usize, &stages)),
            ticks: optional("ticks", options.ticks.as_ref(), 0..=1_000_000)?.unwrap_or(usual_ticks),
            reward: Reward::read(&options.reward)?,
            observation: Observation::new(view, &rules, previews),
            records: options.record,
            most_steps: optional("max_episode_steps", most_steps, 1..=u64::MAX)?
                .unwrap_or(u64::MAX),
            rules,
        };
        if task.ticks == 0 && matches!(task.mode, Mode::Ultra { .. }) {
            return Err(wrong("an ultra ends by time, so it needs ticks above 0"));
        }
        task.try_start(0).map_err(wrong)?;
        Ok(task)
    }

    /// Whether a game has these rules, as they are at its level. Playing on keeps that true.
    pub fn has_rules_of(&self, game: &Game) -> bool {
        *game.rules() == self.rules.at_level(game.level())
    }

    /// The game that a reset is given, if it has these rules.
    pub fn check_rules<'a>(&self, game: Option<&'a Game>) -> PyResult<Option<&'a Game>> {
        match game {
            Some(game) if !self.has_rules_of(game) => {
                Err(wrong("the game has other rules than the environment"))
            }
            _ => Ok(game),
        }
    }

    /// What the strong bot plays for. A match in a mode with a goal or a clock is won as the mode is.
    pub fn goal(&self, game: &Game) -> Goal {
        let is_duel = self.is_match && matches!(game.mode(), Mode::Endless | Mode::Zen);
        if is_duel { Goal::in_match(game.rules()) } else { Goal::of(game) }
    }

    pub fn actions(&self) -> usize {
        self.drops.as_ref().map_or(KEYS.len(), Drops::count)
    }

    #[inline]
    pub fn start(&self, seed: u64) -> Game {
        if self.mode == Mode::Endless && self.level == *self.rules.start_levels().start() {
            // This is the same game, with fewer copies of the rules on the way.
            return Game::new(self.rules.clone(), seed);
        }
        self.try_start(seed).expect("the setup was tried when the task was made")
    }

    #[inline]
    fn try_start(&self, seed: u64) -> Result<Game, SetupError> {
        Setup::new(self.rules.clone(), seed).mode(self.mode).level(self.level).start()
    }
}

/// The seed of the episode after this one's. Neither the other games of a batch nor the threads can change it.
#[inline]
pub fn next_seed(seed: u64) -> u64 {
    // This is SplitMix64's step, so neighbouring seeds lead to unrelated ones.
    let mut seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    seed = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    seed = (seed ^ seed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    seed ^ seed >> 31
}

/// A copy with no button held. No action could let go of one, and its repeats would steer every piece.
pub fn released(game: &Game) -> Game {
    let mut game = game.clone();
    KEYS.iter().filter_map(|key| key.1).for_each(|key| game.release(key, |_| {}));
    game
}

/// The rules from the lowest level, and from each stage above it, in rising order.
fn rules_by_level(rules: &Rules) -> Vec<(u32, Rules)> {
    let lowest = *rules.start_levels().start();
    let stages = rules.stages().map(|(level, _)| level.max(lowest));
    let levels = BTreeSet::from_iter(stages.chain([lowest]));
    levels.into_iter().map(|level| (level, rules.at_level(level))).collect()
}
