//! `Batch`: the games of an environment, one or many.

use fearless_simd::{Level, dispatch};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::episode::{Episode, Outcome};
use super::outputs::{Outputs, Share, Sizes, with_room};
use super::task::{Options, Task};
use super::workers::Workers;
use crate::arguments::{Any, integer, optional, wrong};
use crate::game::Game;
use crate::pickling::{pickle, unpickle};
use crate::rules::Rules;

/// A game takes over 3 kB, so this many take over 3 GB.
const MOST_GAMES: usize = 1 << 20;
const MOST_THREADS: usize = 1024;

type Reset<'py> = (Any<'py>, Bound<'py, PyDict>);
type Step<'py, Reward, Flag> = (Any<'py>, Reward, Flag, Flag, Bound<'py, PyDict>);

/// The games of an environment. It is private to the package.
#[pyclass(module = "tetris_core._native")]
pub struct Batch {
    task: Task,
    sizes: Sizes,
    episodes: Vec<Episode>,
    workers: Workers,
}

impl Batch {
    /// Changes each episode, by its index, and observes it. Other Python threads run meanwhile.
    fn run(
        &mut self,
        py: Python<'_>,
        change: impl Fn(usize, &mut Episode, &Task) -> Outcome + Sync,
    ) -> PyResult<Outputs> {
        let Self { task, sizes, episodes, workers } = self;
        let (mut outputs, task) = (Outputs::new(py, *sizes, episodes.len())?, &*task);
        let work = |(first, mut share, episodes): (usize, Share<'_>, &mut [Episode])| {
            dispatch!(Level::new(), simd => for (index, episode) in episodes.iter_mut().enumerate() {
                let outcome = change(first + index, episode, task);
                share.write(simd, index, task, episode, outcome);
            })
        };
        outputs.fill(py, |mut rest| {
            // Some games take longer than others, so each thread has a few jobs to even that out.
            let size = episodes.len().div_ceil(4 * workers.threads);
            let jobs = episodes
                .chunks_mut(size)
                .enumerate()
                .map(|(job, some)| (job * size, rest.take(some.len()), some))
                .collect();
            py.detach(|| workers.run(jobs, work))
        })??;
        Ok(outputs)
    }

    fn observe_first(&self, py: Python<'_>, outcome: Outcome) -> PyResult<Outputs> {
        let (mut outputs, episode) = (Outputs::new(py, self.sizes, 1)?, &self.episodes[0]);
        outputs.fill(py, |mut share| dispatch!(Level::new(), simd => share.write(simd, 0, &self.task, episode, outcome)))?;
        Ok(outputs)
    }
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (is_drops, options, games, threads, most_steps))]
    fn new(
        is_drops: bool,
        options: Options<'_>,
        games: &Any<'_>,
        threads: &Any<'_>,
        most_steps: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let task = Task::new(
            is_drops,
            &options,
            optional("max_episode_steps", most_steps, 1..=u64::MAX)?,
        )?;
        let games = integer("num_envs", games, 1..=MOST_GAMES)?;
        let workers = Workers::new(integer("threads", threads, 1..=MOST_THREADS)?.min(games));
        let mut episodes = with_room(games)?;
        episodes.extend((0..games as u64).map(|seed| Episode::new(&task, seed)));
        Ok(Self { sizes: Sizes::of(&task), task, episodes, workers })
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.task.rules.clone())
    }

    #[getter]
    fn actions(&self) -> usize {
        self.task.actions()
    }

    /// How many rows of cells an observation has.
    #[getter]
    fn rows(&self) -> usize {
        self.task.observation.rows
    }

    /// The highest value of each byte of an observation.
    #[getter]
    fn highest<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        PyArray1::from_slice(py, &self.task.observation.highest)
    }

    fn game(&self, index: &Any<'_>) -> PyResult<Game> {
        let index = integer("index", index, 0..=self.episodes.len() - 1)?;
        Ok(self.episodes[index].recorded.clone().into())
    }

    /// Starts every game again: from its seed, or else from the one that follows its last.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Vec<Option<Any<'py>>>,
    ) -> PyResult<Reset<'py>> {
        if seeds.len() != self.episodes.len() {
            return Err(wrong(format!(
                "there must be {} seeds, not {}",
                self.episodes.len(),
                seeds.len()
            )));
        }
        let seeds = seeds.iter().map(|seed| optional("seed", seed.as_ref(), 0..=u64::MAX));
        let seeds = seeds.collect::<PyResult<Vec<_>>>()?;
        let restart = |index: usize, episode: &mut Episode, task: &Task| {
            match seeds[index] {
                Some(seed) => *episode = Episode::new(task, seed),
                None => episode.restart(task),
            }
            Outcome::default()
        };
        self.run(py, restart)?.into_vector(py)
    }

    /// Steps every game. One that ended on the last step starts again instead.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Step<'py, Any<'py>, Any<'py>>> {
        // They are copied, since another thread could change the array while the games run.
        let (actions, count) = (actions.as_array().to_vec(), self.task.actions());
        if actions.len() != self.episodes.len() {
            return Err(wrong(format!(
                "there must be {} actions, not {}",
                self.episodes.len(),
                actions.len()
            )));
        }
        if let Some(index) = actions.iter().position(|&action| action as u64 >= count as u64) {
            return Err(wrong(format!(
                "actions[{index}] must be from 0 to {}, not {}",
                count - 1,
                actions[index]
            )));
        }
        let outputs = self.run(
            py,
            #[inline(always)]
            |index, episode, task| {
                if episode.is_terminated() || episode.is_truncated(task) {
                    episode.restart(task);
                    return Outcome::default();
                }
                episode.step(task, actions[index] as usize)
            },
        )?;
        let rewards = outputs.column(py, |figures| figures.reward);
        let terminated = outputs.column(py, |figures| figures.terminated);
        let truncated = outputs.column(py, |figures| figures.truncated);
        let (observations, infos) = outputs.into_vector(py)?;
        Ok((observations, rewards, terminated, truncated, infos))
    }

    /// Starts the first game again: from `seed`, or else from the one that follows its last. With a `game`, it
    /// starts as a copy of that, and the seed is only for later episodes.
    #[pyo3(signature = (seed, game))]
    fn reset_one<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<&Any<'py>>,
        game: Option<&Game>,
    ) -> PyResult<Reset<'py>> {
        let Self { task, episodes, .. } = self;
        match (game, optional("seed", seed, 0..=u64::MAX)?) {
            (Some(game), _) if *game.core().rules() != task.rules => {
                return Err(wrong("the game has other rules than the environment"));
            }
            (Some(game), seed) => {
                let seed = seed.unwrap_or_else(|| episodes[0].next_seed());
                episodes[0] = Episode::with_game(task, seed, game.core().clone());
            }
            (None, Some(seed)) => episodes[0] = Episode::new(task, seed),
            (None, None) => episodes[0].restart(task),
        }
        self.observe_first(py, Outcome::default())?.into_single(py)
    }

    /// Steps the first game.
    fn step_one<'py>(
        &mut self,
        py: Python<'py>,
        action: &Any<'py>,
    ) -> PyResult<Step<'py, f64, bool>> {
        let action = integer("action", action, 0..=self.task.actions() - 1)?;
        let outcome = self.episodes[0].step(&self.task, action);
        let (observation, info) = self.observe_first(py, outcome)?.into_single(py)?;
        Ok((observation, outcome.reward, self.episodes[0].is_terminated(), false, info))
    }

    /// The first game's observation and info, with no step.
    fn observe_one<'py>(&self, py: Python<'py>) -> PyResult<Reset<'py>> {
        self.observe_first(py, Outcome::default())?.into_single(py)
    }

    /// Ends the threads. A later step would start them again.
    fn close(&mut self) {
        self.workers = Workers::new(self.workers.threads);
    }

    fn state(&self) -> PyResult<String> {
        pickle(&self.episodes)
    }

    fn restore(&mut self, state: &str) -> PyResult<()> {
        let mut episodes: Vec<Episode> = unpickle(state)?;
        if episodes.len() != self.episodes.len()
            || episodes.iter().any(|episode| *episode.game().rules() != self.task.rules)
        {
            return Err(wrong("the pickle is damaged: its games are not those of its options"));
        }
        episodes.iter_mut().for_each(|episode| episode.settle(&self.task));
        self.episodes = episodes;
        Ok(())
    }
}
