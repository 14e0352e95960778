//! `solve` and `cover`.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};
use tetris_core::{Piece, Stack};
use tetris_formats::board::{StartingBoard, parse_setups};
use tetris_search::solve::{Chance, Cover, Coverage, Minimal, Opener, Pattern, QueueList, Solver};

use crate::arguments::{self, Any, optional, wrong, wrong_type};
use crate::interrupt::{interruptibly, thread_pool};
use crate::rules;

const USUAL_HEIGHT: i32 = 4;
const MILLION: u64 = 1_000_000;

enum Found {
    Chance(Box<Chance>, QueueList),
    All(Box<Coverage>, Option<Minimal>),
}

/// The chance of a perfect clear over a pattern of queues, such as "*p7", as a dict.
///
/// `all` adds every solution and how many queues it serves, `minimal` the fewest that serve every
/// solvable queue, and `saves` how often each piece can be left over.
#[pyfunction]
#[pyo3(signature = (pattern, board = None, *, rules = None, height = None, hold = true, all = false, minimal = false, saves = false, budget = None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn solve<'py>(
    pattern: &Any<'py>,
    board: Option<&Any<'py>>,
    rules: Option<&Any<'py>>,
    height: Option<&Any<'py>>,
    hold: bool,
    all: bool,
    minimal: bool,
    saves: bool,
    budget: Option<&Any<'py>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, pattern, rules) = (pattern.py(), read_pattern(pattern)?, rules::read(rules)?);
    let board = match board {
        Some(board) => arguments::board(board)?,
        None => StartingBoard::new(Stack::new(rules.width(), rules.height()).map_err(wrong)?),
    };
    let height =
        optional("height", height, i32::MIN..=i32::MAX)?.or(board.height).unwrap_or(USUAL_HEIGHT);
    let steps = optional("budget", budget, 0..=u64::MAX / MILLION)?
        .map_or(Minimal::USUAL_STEPS, |millions| millions * MILLION);
    let solver = Solver::new(&rules, board.stack.board(), height)
        .map_err(|error| wrong(format!("at height {height}: {error}")))?
        .with_hold(hold && rules.hold() && !board.avoids_hold);
    let found = interruptibly(py, move |on_progress| {
        let about_pattern = |error| wrong(format!("pattern: {error}"));
        thread_pool(0)?.install(|| {
            if !(all || minimal || saves) {
                let chance = solver.chance(&pattern, on_progress).map_err(about_pattern)?;
                return Ok(Found::Chance(
                    Box::new(chance),
                    solver.queue_list(&pattern).map_err(about_pattern)?,
                ));
            }
            let coverage = solver.coverage(&pattern, on_progress).map_err(about_pattern)?;
            let minimal = minimal.then(|| coverage.minimal(steps, on_progress));
            Ok(Found::All(Box::new(coverage), minimal.transpose().map_err(wrong)?))
        })
    })?;

    let (chance, queues) = match &found {
        Found::Chance(chance, queues) => (&**chance, queues),
        Found::All(coverage, _) => (coverage.chance(), coverage.queues()),
    };
    let answer = counts(py, "solved", chance.solved(), chance.total())?;
    answer.set_item("height", height)?;
    answer.set_item("failed", Vec::from_iter(chance.failed().map(letters)))?;
    answer.set_item("by_first_piece", by_piece(py, "solved", queues.by_first_piece(chance))?)?;
    let Found::All(coverage, minimal) = &found else { return Ok(answer) };
    let board = |index: usize| coverage.solutions()[index].stack().to_string();
    if all {
        answer.set_item("solutions", coverage.solutions().len())?;
        answer.set_item("coverage", coverage.served())?;
        answer.set_item("boards", Vec::from_iter((0..coverage.solutions().len()).map(board)))?;
    }
    if let Some(minimal) = minimal {
        let chosen = minimal.solutions().iter().copied();
        let served = chosen.clone().map(|index| coverage.served()[index]);
        answer.set_item("minimal", chosen.len())?;
        answer.set_item("minimal_proven", minimal.is_proven())?;
        answer.set_item("minimal_lower_bound", minimal.lower_bound())?;
        answer.set_item("minimal_coverage", Vec::from_iter(served))?;
        answer.set_item("minimal_boards", Vec::from_iter(chosen.map(board)))?;
    }
    if saves {
        let saves = PyDict::new(py);
        Piece::ALL
            .into_iter()
            .try_for_each(|piece| saves.set_item(piece.letter(), coverage.saves(piece)))?;
        answer.set_item("saves", saves)?;
    }
    Ok(answer)
}

/// How many of a pattern's queues can build a setup, as a dict.
///
/// `setups` is a board or a fumen as text, or a list of them. Their lettered cells are the pieces to place.
#[pyfunction]
#[pyo3(signature = (pattern, setups, *, rules = None, hold = true, mirror = false))]
pub fn cover<'py>(
    pattern: &Any<'py>,
    setups: &Any<'py>,
    rules: Option<&Any<'py>>,
    hold: bool,
    mirror: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, pattern, rules) = (pattern.py(), read_pattern(pattern)?, rules::read(rules)?);
    let texts: Vec<String> = match setups.is_instance_of::<PyString>() {
        true => vec![arguments::string("setups", setups)?],
        false => setups
            .extract()
            .map_err(|_| wrong_type("setups", "a string or a list of strings", setups))?,
    };
    let mut stacks = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        stacks.extend(
            parse_setups(text).map_err(|error| wrong(format!("setups[{index}]: {error}")))?,
        );
    }
    let opener = if mirror { Opener::with_mirror } else { Opener::new };
    let cover = interruptibly(py, move |on_progress| {
        let mut openers = Vec::new();
        for (number, stack) in (1..).zip(&stacks) {
            openers.push(
                opener(&rules, stack).map_err(|error| wrong(format!("setup {number}: {error}")))?,
            );
            on_progress(0.0);
        }
        Cover::new(&openers, &pattern, hold && rules.hold(), on_progress)
            .map_err(|error| wrong(format!("pattern: {error}")))
    })?;
    let answer = counts(py, "covered", cover.covered(), cover.total())?;
    answer.set_item("each", cover.each())?;
    answer.set_item("failed", Vec::from_iter(cover.failed().map(letters)))?;
    answer.set_item("by_first_piece", by_piece(py, "covered", cover.by_first_piece())?)?;
    Ok(answer)
}

fn read_pattern(pattern: &Any<'_>) -> PyResult<Pattern> {
    arguments::string("pattern", pattern)?
        .parse::<Pattern>()
        .map_err(|error| wrong(format!("pattern, character {}: {error}", error.position() + 1)))
}

fn letters(queue: Vec<Piece>) -> String {
    queue.into_iter().map(Piece::letter).collect()
}

fn counts<'py>(
    py: Python<'py>,
    key: &str,
    part: usize,
    total: usize,
) -> PyResult<Bound<'py, PyDict>> {
    [(key, part), ("total", total)].into_py_dict(py)
}

fn by_piece<'py>(
    py: Python<'py>,
    key: &str,
    rows: Vec<(Piece, usize, usize)>,
) -> PyResult<Bound<'py, PyDict>> {
    let table = PyDict::new(py);
    for (piece, part, total) in rows {
        table.set_item(piece.letter(), counts(py, key, part, total)?)?;
    }
    Ok(table)
}
