//! The native half of the Python package `tetris_core`. The docstrings here are what `help()` shows.

#![forbid(unsafe_code)]

mod afterstates;
mod arguments;
mod bot;
mod env;
mod events;
mod features;
mod files;
mod game;
mod interrupt;
mod lookahead;
mod pickling;
mod placement;
mod recorded;
mod rules;
mod solve;
mod tetrio;
mod versus;

use pyo3::PyClass;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use tetris_core::Piece;
use tetris_core::rules::Preset;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_class::<afterstates::Afterstates>(module)?;
    add_class::<bot::Bot>(module)?;
    add_class::<bot::Plan>(module)?;
    add_class::<env::Batch>(module)?;
    add_class::<env::Versus>(module)?;
    add_class::<game::Game>(module)?;
    add_class::<placement::Placement>(module)?;
    add_class::<rules::Rules>(module)?;
    add_class::<tetrio::ImportedGame>(module)?;
    add_class::<versus::Match>(module)?;
    module.add_function(wrap_pyfunction!(solve::cover, module)?)?;
    module.add_function(wrap_pyfunction!(solve::solve, module)?)?;
    module.add_function(wrap_pyfunction!(tetrio::import_tetrio, module)?)?;
    let py = module.py();
    module.add("FEATURES", PyTuple::new(py, features::NAMES)?)?;
    module.add("KEYS", PyTuple::new(py, env::KEYS.map(|(name, _)| name))?)?;
    module.add("PIECES", String::from_iter(Piece::ALL.map(Piece::letter)))?;
    module.add("PRESETS", PyTuple::new(py, Preset::ALL.iter().map(|preset| preset.name()))?)?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))
}

/// Python aligns an object only as it would a pointer, so a class keeps the core's `Game` in a box.
fn add_class<T: PyClass>(module: &Bound<'_, PyModule>) -> PyResult<()> {
    const { assert!(align_of::<T>() <= 8) };
    module.add_class::<T>()
}
