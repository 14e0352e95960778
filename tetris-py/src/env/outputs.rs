//! The arrays that a reset or a step returns. Each call makes new ones, since callers keep them.

use fearless_simd::{Level, Simd, dispatch};
use numpy::{Element, PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;

use super::episode::{Episode, Outcome};
use super::observation::{View, write_afterstates, write_mask};
use super::task::Task;
use crate::arguments::Any;
use crate::features;

/// How many numbers each game has in the arrays that have several.
#[derive(Clone, Copy)]
struct Sizes {
    bytes: usize,
    floats: usize,
    mask: usize,
}

impl Sizes {
    fn of(task: &Task) -> Self {
        let is_floats = task.observation.view == View::Afterstates;
        Self {
            bytes: task.observation.highest.len(),
            floats: if is_floats { task.actions() * features::COUNT } else { 0 },
            mask: if task.drops.is_some() { task.actions() } else { 0 },
        }
    }
}

/// What there is one of for each game.
#[derive(Clone, Copy, Default)]
pub struct Figures {
    pub reward: f64,
    pub terminated: bool,
    pub truncated: bool,
    was_masked: bool,
    score: i64,
    lines: u32,
    pieces: i64,
}

pub struct Outputs {
    sizes: Sizes,
    bytes: Py<PyArray2<u8>>,
    floats: Vec<f32>,
    masks: Vec<i8>,
    figures: Vec<Figures>,
}

/// The part of the outputs that belongs to some of the games.
pub struct Share<'a> {
    sizes: Sizes,
    bytes: &'a mut [u8],
    floats: &'a mut [f32],
    masks: &'a mut [i8],
    figures: &'a mut [Figures],
}

impl Outputs {
    pub fn new(py: Python<'_>, task: &Task, games: usize) -> PyResult<Self> {
        static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let sizes = Sizes::of(task);
        // Every byte will be written, so they need not be zeroed first.
        let bytes = EMPTY
            .import(py, "numpy", "empty")?
            .call1(((games, sizes.bytes), numpy::dtype::<u8>(py)))?;
        Ok(Self {
            sizes,
            bytes: bytes.cast_into()?.unbind(),
            floats: zeros(games * sizes.floats)?,
            masks: zeros(games * sizes.mask)?,
            figures: zeros(games)?,
        })
    }

    /// Observes some games, on this thread. For an array of one, the loop compiles away.
    pub fn of<'a>(
        py: Python<'_>,
        task: &Task,
        episodes: impl AsRef<[&'a Episode]>,
        outcome: Outcome,
    ) -> PyResult<Self> {
        let mut outputs = Self::new(py, task, episodes.as_ref().len())?;
        outputs.fill(py, |mut share| {
            dispatch!(Level::new(), simd => for (place, episode) in episodes.as_ref().iter().enumerate() {
                share.write(simd, place, task, episode, outcome);
            })
        })?;
        Ok(outputs)
    }

    pub fn fill<T>(&mut self, py: Python<'_>, write: impl FnOnce(Share<'_>) -> T) -> PyResult<T> {
        let Self { sizes, bytes, floats, masks, figures } = self;
        let mut bytes = bytes.bind(py).try_readwrite()?;
        Ok(write(Share { sizes: *sizes, bytes: bytes.as_slice_mut()?, floats, masks, figures }))
    }

    /// The observation and the info of a single game, with no axis for games.
    pub fn into_single(self, py: Python<'_>) -> PyResult<(Any<'_>, Bound<'_, PyDict>)> {
        let (info, figures) = (PyDict::new(py), self.figures[0]);
        info.set_item(intern!(py, "score"), figures.score)?;
        info.set_item(intern!(py, "lines"), figures.lines)?;
        info.set_item(intern!(py, "pieces"), figures.pieces)?;
        if self.sizes.mask > 0 {
            info.set_item(intern!(py, "action_mask"), PyArray1::from_slice(py, &self.masks))?;
            info.set_item(intern!(py, "was_masked"), figures.was_masked)?;
        }
        let observation = match self.sizes.floats {
            0 => self.bytes.bind(py).reshape([self.sizes.bytes])?.into_any(),
            _ => PyArray1::from_vec(py, self.floats)
                .reshape([self.sizes.mask, features::COUNT])?
                .into_any(),
        };
        Ok((observation, info))
    }

    /// The observations and the infos of all the games. As in Gymnasium's own vectors, each key of the info
    /// has a twin that starts with `_`, and says which games have it.
    pub fn into_vector(self, py: Python<'_>) -> PyResult<(Any<'_>, Bound<'_, PyDict>)> {
        let (info, games) = (PyDict::new(py), self.figures.len());
        let everyone = vec![true; games];
        macro_rules! add {
            ($key:literal, $values:expr) => {
                info.set_item(intern!(py, $key), $values)?;
                info.set_item(
                    intern!(py, concat!("_", $key)),
                    PyArray1::from_slice(py, &everyone),
                )?;
            };
        }
        add!("score", self.column(py, |figures| figures.score));
        add!("lines", self.column(py, |figures| i64::from(figures.lines)));
        add!("pieces", self.column(py, |figures| figures.pieces));
        if self.sizes.mask > 0 {
            add!("was_masked", self.column(py, |figures| figures.was_masked));
            add!(
                "action_mask",
                PyArray1::from_vec(py, self.masks).reshape([games, self.sizes.mask])?
            );
        }
        let observation = match self.sizes.floats {
            0 => self.bytes.into_bound(py).into_any(),
            _ => PyArray1::from_vec(py, self.floats)
                .reshape([games, self.sizes.mask, features::COUNT])?
                .into_any(),
        };
        Ok((observation, info))
    }

    /// One of the figures, for every game.
    pub fn column<'py, T: Element>(&self, py: Python<'py>, of: impl Fn(&Figures) -> T) -> Any<'py> {
        PyArray1::from_iter(py, self.figures.iter().map(of)).into_any()
    }
}

impl<'a> Share<'a> {
    /// Cuts off the part of the first `games`.
    pub fn take(&mut self, games: usize) -> Self {
        fn cut<'a, T>(slice: &mut &'a mut [T], length: usize) -> &'a mut [T] {
            slice.split_off_mut(..length).expect("there is a part for every game")
        }
        Self {
            sizes: self.sizes,
            bytes: cut(&mut self.bytes, games * self.sizes.bytes),
            floats: cut(&mut self.floats, games * self.sizes.floats),
            masks: cut(&mut self.masks, games * self.sizes.mask),
            figures: cut(&mut self.figures, games),
        }
    }

    #[inline(always)]
    pub fn write(
        &mut self,
        simd: impl Simd,
        index: usize,
        task: &Task,
        episode: &Episode,
        outcome: Outcome,
    ) {
        let (game, Sizes { bytes, floats, mask }) = (episode.game(), self.sizes);
        match &task.drops {
            Some(drops) if floats > 0 => write_afterstates(
                drops,
                game,
                episode.choices,
                &mut self.floats[index * floats..][..floats],
            ),
            _ => task.observation.write(
                simd,
                game,
                &episode.background,
                &mut self.bytes[index * bytes..][..bytes],
            ),
        }
        if mask > 0 {
            write_mask(simd, episode.choices.legal, &mut self.masks[index * mask..][..mask]);
        }
        self.figures[index] = Figures {
            reward: outcome.reward,
            terminated: episode.is_terminated(),
            truncated: episode.is_truncated(task),
            was_masked: outcome.was_masked,
            score: game.score().try_into().unwrap_or(i64::MAX),
            lines: game.lines(),
            pieces: game.pieces().try_into().unwrap_or(i64::MAX),
        };
    }
}

/// Running out of memory is an exception, where Rust would abort.
pub fn with_room<T>(length: usize) -> PyResult<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(length)
        .map_err(|_| PyMemoryError::new_err("num_envs is too large for the memory"))?;
    Ok(list)
}

fn zeros<T: Clone + Default>(length: usize) -> PyResult<Vec<T>> {
    let mut list = with_room(length)?;
    list.resize(length, T::default());
    Ok(list)
}
