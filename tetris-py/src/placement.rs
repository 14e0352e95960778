//! `Placement`.

use pyo3::prelude::*;
use pyo3::types::PyType;
use serde::{Deserialize, Serialize};
use tetris_core::{Board, Cells, Game, Piece, Position, Rules, Spin};

use crate::arguments::{Any, wrong};
use crate::events::{self, CellTuple};
use crate::pickling::{pickle, unpickle};

/// A place where a piece can rest, from `Game.placements`.
#[pyclass(module = "tetris_core", frozen, eq, hash)]
#[derive(Clone, PartialEq, Hash, Serialize, Deserialize)]
pub struct Placement {
    piece: Piece,
    /// How it is turned, from 0 to 3. Of states that cover the same cells, it is the first.
    #[pyo3(get)]
    state: usize,
    cells: Cells,
    spin: Spin,
    /// Whether hold is pressed first.
    #[pyo3(get)]
    hold: bool,
}

impl From<tetris_core::Placement> for Placement {
    fn from(found: tetris_core::Placement) -> Self {
        let (piece, state, cells) = (found.piece(), found.state(), found.cells());
        Self { piece, state, cells, spin: found.spin(), hold: found.uses_hold() }
    }
}

impl Placement {
    /// The core's placement, which may be one that the piece cannot reach.
    pub fn under(&self, rules: &Rules) -> PyResult<tetris_core::Placement> {
        let found = tetris_core::Placement::new(rules, self.piece, self.cells)
            .ok_or_else(|| self.illegal())?;
        Ok(found.with_spin(self.spin).with_hold(self.hold))
    }

    pub fn illegal(&self) -> PyErr {
        wrong(format!("{} cannot be played now; take one from placements()", self.__repr__()))
    }
}

/// Those of the piece in play, and then those after hold.
pub fn list(game: &Game, with_hold: bool, only_straight: bool) -> Vec<tetris_core::Placement> {
    let (rules, position) = (game.rules(), game.position());
    let (plain, held) =
        (position.placements(rules), with_hold.then(|| position.hold_placements(rules)));
    let all = plain.iter().chain(held.iter().flatten());
    all.filter(|placement| !only_straight || is_under_sky(game.board(), placement.cells()))
        .collect()
}

/// Whether the piece in play overlaps the stack and has no way out. `nes` lets a piece enter so, and ends
/// the game only when it locks.
#[inline]
pub fn is_stuck(rules: &Rules, position: &Position) -> bool {
    #[cold]
    fn has_no_placement(rules: &Rules, position: &Position) -> bool {
        position.placements(rules).is_empty() && position.hold_placements(rules).is_empty()
    }
    position.active().is_some_and(|active| position.board().coincides(active.cells()))
        && has_no_placement(rules, position)
}

fn is_under_sky(board: &Board, cells: Cells) -> bool {
    cells.into_iter().all(|(x, y)| (y..board.stack_height()).all(|y| !board.is_filled(x, y)))
}

#[pymethods]
impl Placement {
    /// The piece's letter.
    #[getter]
    fn piece(&self) -> char {
        self.piece.letter()
    }

    /// The column of its leftmost cell.
    #[getter]
    fn column(&self) -> i32 {
        self.cells.left()
    }

    /// Its four cells as (x, y), from the bottom left.
    #[getter]
    fn cells(&self) -> CellTuple {
        events::cells(self.cells)
    }

    /// "none", "mini" or "full".
    #[getter]
    fn spin(&self) -> String {
        self.spin.to_string()
    }

    #[classmethod]
    fn _load(_class: &Bound<'_, PyType>, text: &str) -> PyResult<Self> {
        unpickle(text)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, (String,))> {
        Ok((py.get_type::<Self>().getattr("_load")?, (pickle(self)?,)))
    }

    fn __repr__(&self) -> String {
        let spin =
            if self.spin == Spin::None { String::new() } else { format!(", {} spin", self.spin) };
        let hold = if self.hold { ", after hold" } else { "" };
        format!("<Placement: {} on {:?}{spin}{hold}>", self.piece, self.cells.to_array())
    }
}
