//! `Batch`: the games of an environment, one or many.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;

use super::episode::{Episode, Outcome};
use super::outputs::{Outputs, Share, with_room};
use super::task::{Options, Task};
use super::teacher::Teacher;
use super::workers::Workers;
use super::{block, prefetch};
use crate::arguments::{Any, integer, wrong};
use crate::bot::Bot;
use crate::game::Game;
use crate::interrupt::{interruptibly, thread_pool};
use crate::pickling::{pickle, unpickle};
use crate::rules::Rules;

/// A game takes over 3 kB, so this many take over 3 GB.
const MOST_GAMES: usize = 1 << 20;
const MOST_THREADS: usize = 1024;

pub type Reset<'py> = (Any<'py>, Bound<'py, PyDict>);
type Step<'py, Reward, Flag> = (Any<'py>, Reward, Flag, Flag, Bound<'py, PyDict>);

/// The games of an environment. It is private to the package.
#[pyclass(module = "tetris_core._native")]
pub struct Batch {
    task: Arc<Task>,
    episodes: Vec<Episode>,
    workers: Workers,
    /// For each game, once a bot has been asked.
    teachers: Vec<Teacher>,
}

impl Batch {
    /// Changes each block of episodes, given the index of its first, and observes it. Other Python threads run
    /// meanwhile.
    fn run(
        &mut self,
        py: Python<'_>,
        change: impl Fn(usize, &mut [Episode], &Task, &mut [Outcome]) + Sync,
    ) -> PyResult<Outputs> {
        let Self { task, episodes, workers, .. } = self;
        let (mut outputs, task) = (Outputs::new(py, task, episodes.len())?, &**task);
        let work = |(first, mut share, episodes): (usize, Share<'_>, &mut [Episode])| {
            let blocks = (0..).step_by(block::SIZE).zip(episodes.chunks_mut(block::SIZE));
            dispatch!(Level::new(), simd => for (start, episodes) in blocks {
                let mut outcomes = [Outcome::default(); block::SIZE];
                change(first + start, episodes, task, &mut outcomes);
                for (index, episode) in episodes.iter().enumerate() {
                    share.write(simd, start + index, task, episode, outcomes[index]);
                }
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

    fn check_count(&self, what: &str, count: usize) -> PyResult<()> {
        let games = self.episodes.len();
        if count != games {
            return Err(wrong(format!("there must be {games} {what}, not {count}")));
        }
        Ok(())
    }

    /// Reads an array of any type of integer.
    fn read_actions(&self, given: &Any<'_>) -> PyResult<Vec<i64>> {
        // NumPy's copy is aligned, packed and in this machine's byte order, which a view need not be.
        let (py, count) = (given.py(), self.task.actions());
        let copy = given.call_method1(intern!(py, "astype"), (numpy::dtype::<i64>(py),))?;
        let actions = copy.cast::<PyArray1<i64>>()?.to_vec()?;
        self.check_count("actions", actions.len())?;
        match actions.iter().position(|&action| action as u64 >= count as u64) {
            Some(index) => Err(wrong(format!(
                "actions[{index}] must be from 0 to {}, not {}",
                count - 1,
                given.get_item(index)?
            ))),
            None => Ok(actions),
        }
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        is_drops: bool,
        options: Options<'_>,
        games: &Any<'_>,
        threads: &Any<'_>,
        most_steps: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let task = Arc::new(Task::new(is_drops, &options, most_steps)?);
        let games = integer("num_envs", games, 1..=MOST_GAMES)?;
        let workers = Workers::new(integer("threads", threads, 1..=MOST_THREADS)?.min(games));
        let mut episodes = with_room(games)?;
        episodes.extend((0..games as u64).map(|seed| Episode::new(&task, seed, task.start(seed))));
        Ok(Self { task, episodes, workers, teachers: Vec::new() })
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.task.rules.clone())
    }

    #[getter]
    fn actions(&self) -> usize {
        self.task.actions()
    }

    /// The most previews that any stage shows.
    #[getter]
    fn previews(&self) -> usize {
        self.task.previews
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

    /// Starts the games in `mask` again, as [`Episode::reset`] does, and observes all.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Vec<Option<u64>>,
        mask: Vec<bool>,
        game: Option<&Game>,
    ) -> PyResult<Reset<'py>> {
        self.check_count("seeds", seeds.len())?;
        self.check_count("flags in reset_mask", mask.len())?;
        let game = self.task.check_rules(game.map(Game::core))?;
        let reset = |first: usize, episodes: &mut [Episode], task: &Task, _: &mut [Outcome]| {
            for (index, episode) in (first..).zip(episodes).filter(|&(index, _)| mask[index]) {
                episode.reset(task, seeds[index], game);
            }
        };
        self.run(py, reset)?.into_vector(py)
    }

    /// The indices of the games whose end a step has reported.
    fn ended(&self) -> Vec<usize> {
        (0..self.episodes.len())
            .filter(|&index| self.episodes[index].has_ended(&self.task))
            .collect()
    }

    /// Starts the games that have ended again, and observes only those.
    fn restart_ended<'py>(&mut self, py: Python<'py>) -> PyResult<Reset<'py>> {
        let ended = self.ended();
        ended.iter().for_each(|&index| self.episodes[index].restart(&self.task));
        Outputs::of(
            py,
            &self.task,
            Vec::from_iter(ended.iter().map(|&index| &self.episodes[index])),
            Outcome::default(),
        )?
        .into_vector(py)
    }

    /// Replaces the seeds that the next episodes follow from.
    fn reseed(&mut self, seeds: Vec<u64>) {
        self.episodes.iter_mut().zip(seeds).for_each(|(episode, seed)| episode.seed = seed);
    }

    /// Steps every game. One that ended on the last step starts again instead.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: &Any<'py>,
    ) -> PyResult<Step<'py, Any<'py>, Any<'py>>> {
        let actions = self.read_actions(actions)?;
        let outputs = self.run(
            py,
            #[inline(always)]
            |first, episodes, task, outcomes| {
                let actions = &actions[first..][..episodes.len()];
                if task.drops.is_none() {
                    return block::by_key(
                        actions,
                        #[inline(always)]
                        |index, key| outcomes[index] = episodes[index].step_or_restart(task, key),
                    );
                }
                for (index, &action) in actions.iter().enumerate() {
                    let ahead = (index + prefetch::DISTANCE).min(episodes.len() - 1);
                    prefetch::state(&episodes[ahead]);
                    outcomes[index] = episodes[index].step_or_restart(task, action as usize);
                    prefetch::rules(&episodes[ahead]);
                }
            },
        )?;
        let rewards = outputs.column(py, |figures| figures.reward);
        let terminated = outputs.column(py, |figures| figures.terminated);
        let truncated = outputs.column(py, |figures| figures.truncated);
        let (observations, infos) = outputs.into_vector(py)?;
        Ok((observations, rewards, terminated, truncated, infos))
    }

    /// Starts the first game again, as [`Episode::reset`] does.
    fn reset_one<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<u64>,
        game: Option<&Game>,
    ) -> PyResult<Reset<'py>> {
        let game = self.task.check_rules(game.map(Game::core))?;
        self.episodes[0].reset(&self.task, seed, game);
        self.observe_one(py)
    }

    /// Steps the first game.
    fn step_one<'py>(
        &mut self,
        py: Python<'py>,
        action: &Any<'py>,
    ) -> PyResult<Step<'py, f64, bool>> {
        let action = integer("action", action, 0..=self.task.actions() - 1)?;
        let outcome = self.episodes[0].step(&self.task, action);
        let (observation, info) =
            Outputs::of(py, &self.task, [&self.episodes[0]], outcome)?.into_single(py)?;
        Ok((observation, outcome.reward, self.episodes[0].is_terminated(), false, info))
    }

    /// The first game's observation and info, with no step.
    fn observe_one<'py>(&self, py: Python<'py>) -> PyResult<Reset<'py>> {
        Outputs::of(py, &self.task, [&self.episodes[0]], Outcome::default())?.into_single(py)
    }

    /// The action that a bot would take in each game.
    fn bot_actions(&mut self, bot: &Any<'_>) -> PyResult<Vec<usize>> {
        let (py, bot, task) = (bot.py(), Bot::read("bot", bot)?, self.task.clone());
        self.teachers.resize_with(self.episodes.len(), Teacher::default);
        if let ([teacher], [episode]) = (&mut self.teachers[..], &self.episodes[..]) {
            return Ok(vec![teacher.ask(py, &task, bot, episode.game())?]);
        }
        let games = Vec::from_iter(self.episodes.iter().map(|episode| episode.game().clone()));
        let (mut teachers, threads) = (self.teachers.clone(), self.workers.threads);
        let actions;
        (actions, self.teachers) = interruptibly(py, move |on_progress| {
            let actions = teachers.par_iter_mut().zip(&games).map(|(teacher, game)| {
                on_progress(0.0);
                teacher.action(&task, bot, game, on_progress)
            });
            Ok((thread_pool(threads)?.install(|| actions.collect()), teachers))
        })?;
        Ok(actions)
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
            || episodes.iter().any(|episode| !self.task.has_rules_of(episode.game()))
        {
            return Err(wrong("the pickle is damaged: its games are not those of its options"));
        }
        episodes.iter_mut().for_each(|episode| episode.settle(&self.task));
        self.episodes = episodes;
        Ok(())
    }
}
