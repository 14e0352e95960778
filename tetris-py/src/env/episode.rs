//! One game of an environment.

use serde::{Deserialize, Serialize};
use tetris_core::replay::RecordedGame;
use tetris_core::{Event, EventKind, Game};

use super::drops::{Choices, ticks_before_lock};
use super::observation::Background;
use super::reward::Verdict;
use super::task::{KEYS, Task, next_seed, released};
use crate::recorded::{self, await_entry};

/// Pickles hold its serde form, so a field is only ever added, with a default.
#[derive(Serialize, Deserialize)]
#[repr(align(64))]
pub struct Episode {
    #[serde(with = "recorded")]
    pub recorded: RecordedGame,
    /// The next episode's seed follows from it. It is the game's own, unless the game was given.
    pub seed: u64,
    steps: u64,
    attack: u64,
    /// These follow from the rest. See [`Episode::settle`].
    #[serde(skip)]
    pub choices: Choices,
    #[serde(skip)]
    total_reward: f64,
    #[serde(skip)]
    pub background: Background,
}

/// What a step did, besides changing the game.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub reward: f64,
    /// Whether the action was masked, so that another was played.
    pub was_masked: bool,
}

impl Episode {
    #[inline]
    pub fn new(task: &Task, seed: u64, game: Game) -> Self {
        let mut episode = Self { seed, ..Self::unsettled(recorded::new(game, task.records)) };
        episode.begin(task);
        episode
    }

    /// An episode that is only to be observed, with the game just as it is.
    pub fn showing(task: &Task, game: Game) -> Self {
        let mut episode = Self::unsettled(RecordedGame::unrecorded(game));
        episode.settle(task);
        episode
    }

    fn unsettled(recorded: RecordedGame) -> Self {
        let background = Background::default();
        Self {
            recorded,
            seed: 0,
            steps: 0,
            attack: 0,
            choices: Choices::default(),
            total_reward: 0.0,
            background,
        }
    }

    /// Starts again from `seed`, or else from the one that follows. With a `game`, it starts as a copy of that,
    /// and the seed is only for later episodes.
    pub fn reset(&mut self, task: &Task, seed: Option<u64>, game: Option<&Game>) {
        let seed = seed.unwrap_or_else(|| next_seed(self.seed));
        *self = Self::new(task, seed, game.map_or_else(|| task.start(seed), released));
    }

    /// Starts the next episode.
    #[inline(never)]
    pub fn restart(&mut self, task: &Task) {
        self.seed = next_seed(self.seed);
        self.recorded.restart(task.start(self.seed));
        (self.steps, self.attack) = (0, 0);
        self.begin(task);
    }

    fn begin(&mut self, task: &Task) {
        if task.drops.is_some() {
            await_entry(&mut self.recorded, |_| {});
        }
        self.settle(task);
    }

    #[inline]
    pub fn game(&self) -> &Game {
        self.recorded.game()
    }

    #[inline]
    pub fn is_terminated(&self) -> bool {
        self.game().check_game_over().is_some()
    }

    #[inline]
    pub fn is_truncated(&self, task: &Task) -> bool {
        self.steps >= task.most_steps
    }

    /// Whether a step has reported the end. A game can be over before its first.
    #[inline]
    pub fn has_ended(&self, task: &Task) -> bool {
        self.is_terminated() && self.steps > 0 || self.is_truncated(task)
    }

    /// An episode whose end has been reported starts again instead.
    #[inline(always)]
    pub fn step_or_restart(&mut self, task: &Task, action: usize) -> Outcome {
        if self.has_ended(task) {
            self.restart(task);
            return Outcome::default();
        }
        self.step(task, action)
    }

    /// After the game has ended it only counts the step.
    #[inline(always)]
    pub fn step(&mut self, task: &Task, action: usize) -> Outcome {
        self.steps = self.steps.saturating_add(1);
        if self.is_terminated() {
            return Outcome::default();
        }
        let Self { recorded, attack, choices, .. } = self;
        let (score, mut only_moved) = (recorded.game().score(), task.drops.is_none());
        let mut on = |event: Event| match event.kind() {
            EventKind::Shifted { .. }
            | EventKind::Turned { .. }
            | EventKind::Fell { .. }
            | EventKind::SoftDropped { .. }
            | EventKind::Landed { .. } => {}
            EventKind::Locked { lock, .. } => {
                (*attack, only_moved) = (attack.saturating_add(lock.attack().into()), false)
            }
            _ => only_moved = false,
        };
        let mut played = action;
        match &task.drops {
            Some(drops) => {
                played = drops.nearest(recorded.game(), *choices, action);
                drops.play(recorded, *choices, played, &mut on);
                if task.ticks > 0 {
                    let ticks = ticks_before_lock(recorded.game(), task.ticks);
                    recorded.advance(ticks, &mut on);
                }
                await_entry(recorded, &mut on);
            }
            None => {
                if let Some(key) = KEYS[action].1 {
                    recorded.input(key, &mut on);
                }
                recorded.advance(task.ticks, &mut on);
            }
        }
        let mut reward = task.reward.of_step(self.game().score().saturating_sub(score));
        if !only_moved {
            let before = self.total_reward;
            self.settle(task);
            reward += self.total_reward - before;
        }
        Outcome { reward, was_masked: played != action }
    }

    /// Works out what follows from the game as it now is. Most keys only move the piece, and change none of it.
    pub fn settle(&mut self, task: &Task) {
        let game = self.recorded.game();
        if let Some(drops) = &task.drops {
            self.choices = drops.choices(game);
        }
        self.total_reward = task.reward.total(game, self.attack, Verdict::of(game));
        task.observation.update(game, &mut self.background);
    }
}
