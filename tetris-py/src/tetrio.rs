//! Imports TETR.IO's files.

use std::ffi::CString;
use std::path::PathBuf;

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use tetris_core::replay::{Playback, RecordedGame};
use tetris_formats::tetrio;
use tetris_formats::text::{LARGE, printable};

use crate::arguments::{Any, integer};
use crate::files;
use crate::game::Game;

/// One player's game of one round, from `import_tetrio`.
#[pyclass(module = "tetris_core", frozen)]
pub struct ImportedGame(Box<tetrio::ImportedGame>);

/// Plays each game of a .ttr or .ttrm file of TETR.IO's, in the file's order.
///
/// It warns of each game whose results are not the file's. A damaged file, the older format, and rules that
/// the engine lacks raise `ValueError`.
#[pyfunction]
pub fn import_tetrio(py: Python<'_>, path: PathBuf) -> PyResult<Vec<ImportedGame>> {
    let games = py.detach(|| files::parse(&path, LARGE, tetrio::import))?;
    for game in games.iter().filter(|game| !game.differences().is_empty()) {
        let (round, player, found) = (game.round, game.player(), game.differences().join("; "));
        let warning =
            format!("{}: round {round}: the game of {player} differs in {found}", path.display());
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(printable(&warning))?, 1)?;
    }
    Ok(games.into_iter().map(|game| ImportedGame(game.into())).collect())
}

#[pymethods]
impl ImportedGame {
    /// Counted from 1.
    #[getter]
    fn round(&self) -> usize {
        self.0.round
    }

    /// The player's name.
    #[getter]
    fn player(&self) -> &str {
        self.0.player()
    }

    /// Whether the player won the round.
    #[getter]
    fn won(&self) -> bool {
        self.0.won
    }

    /// The attack of all its locks.
    #[getter]
    fn attack(&self) -> u64 {
        self.0.attack
    }

    /// Each result that is not the one that the file stores. It is empty if the import is exact.
    #[getter]
    fn differences(&self) -> Vec<String> {
        self.0.differences().to_vec()
    }

    /// The game as it ends, with its `pieces`, `lines` and `board`.
    #[getter]
    fn end(&self) -> Game {
        RecordedGame::unrecorded(self.0.end.clone()).into()
    }

    /// The game when this many pieces have locked. To play on in time, first `set_rule("no_gravity", False)`.
    fn at_piece(&self, pieces: &Any<'_>) -> PyResult<Game> {
        let mut playback = Playback::new(self.0.file.replay.clone());
        playback.seek_piece(integer("pieces", pieces, 0..=self.0.end.pieces())?);
        Ok(RecordedGame::unrecorded(playback.game().clone()).into())
    }

    /// Writes its replay, as `Game.save_replay` does.
    #[pyo3(signature = (path, *, force = false))]
    fn save_replay(&self, path: PathBuf, force: bool) -> PyResult<()> {
        files::write_replay(&path, &self.0.file, force)
    }

    fn __repr__(&self) -> String {
        let (game, player) = (&self.0, printable(self.0.player()));
        let (round, pieces, lines, attack) =
            (game.round, game.end.pieces(), game.end.lines(), game.attack);
        format!(
            "<ImportedGame round {round}, {player}: pieces {pieces}, lines {lines}, attack {attack}>"
        )
    }
}
