//! Reads Python's values, with errors that name the argument.

use std::fmt::Display;
use std::ops::RangeInclusive;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use tetris_core::{Action, Mode, Pace, Piece, Tile};
use tetris_formats::board::{self, StartingBoard};
use tetris_formats::internal::{modes, wording};
use tetris_formats::{script, text};

pub type Any<'py> = Bound<'py, PyAny>;

/// A `ValueError`. Any control character that it quotes is spelt out.
pub fn wrong(cause: impl Display) -> PyErr {
    PyValueError::new_err(text::printable(&cause.to_string()))
}

pub fn wrong_type(name: &str, wanted: &str, value: &Any<'_>) -> PyErr {
    PyTypeError::new_err(format!("{name} must be {wanted}, not {}", shown(value)))
}

fn shown(value: &Any<'_>) -> String {
    value.repr().map_or("that".into(), |repr| wording::shortened(&repr.to_string_lossy(), 60))
}

/// Any integer, NumPy's included.
pub fn integer<T>(name: &str, value: &Any<'_>, range: RangeInclusive<T>) -> PyResult<T>
where
    T: for<'a, 'py> FromPyObject<'a, 'py> + PartialOrd + Display,
{
    match value.extract::<T>() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ if value.call_method0("__index__").is_err() => Err(wrong_type(name, "an integer", value)),
        _ => Err(wrong(format!(
            "{name} must be from {} to {}, not {}",
            range.start(),
            range.end(),
            shown(value)
        ))),
    }
}

pub fn optional<T>(
    name: &str,
    value: Option<&Any<'_>>,
    range: RangeInclusive<T>,
) -> PyResult<Option<T>>
where
    T: for<'a, 'py> FromPyObject<'a, 'py> + PartialOrd + Display,
{
    value.map(|value| integer(name, value, range)).transpose()
}

pub fn string(name: &str, value: &Any<'_>) -> PyResult<String> {
    let text = value.cast::<PyString>().map_err(|_| wrong_type(name, "a string", value))?;
    Ok(text.to_string_lossy().into_owned())
}

/// What a word stands for, in any letter case.
pub fn choice<T: Copy>(kind: &str, word: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
    found
        .map(|&(_, value)| value)
        .ok_or_else(|| wrong(wording::unknown(kind, word, choices.iter().map(|&(name, _)| name))))
}

/// One of a script's words.
pub fn action(word: &Any<'_>) -> PyResult<Action> {
    script::parse_action(string("action", word)?.trim()).map_err(wrong)
}

pub fn mode(name: &str, goal: Option<&Any<'_>>) -> PyResult<Mode> {
    let mode = choice("mode", name, &modes::MODES.map(|mode| (mode.name(), mode)))?;
    let Some(lines) = optional("goal", goal, 1..=u32::MAX)? else { return Ok(mode) };
    modes::with_goal(mode, lines).ok_or_else(|| {
        wrong(format!("goal needs the mode sprint, marathon or dig, not {}", mode.name()))
    })
}

pub fn pace(hz: Option<&Any<'_>>) -> PyResult<Option<Pace>> {
    Ok(optional("hz", hz, 1..=1000)?.and_then(Pace::new))
}

pub fn piece(name: &str, letter: &Any<'_>) -> PyResult<Piece> {
    match pieces(name, letter)?[..] {
        [piece] => Ok(piece),
        _ => Err(wrong(format!("{name} must be one piece's letter"))),
    }
}

pub fn pieces(name: &str, letters: &Any<'_>) -> PyResult<Vec<Piece>> {
    board::parse_pieces(&string(name, letters)?).map_err(|error| wrong(format!("{name}: {error}")))
}

/// A board as text or a fumen, or as an array like `Game.board`.
pub fn board(value: &Any<'_>) -> PyResult<StartingBoard> {
    if let Ok(text) = value.cast::<PyString>() {
        return board::parse(&text.to_string_lossy())
            .map_err(|error| wrong(format!("board: {error}")));
    }
    let rows: Vec<Vec<Any<'_>>> = value
        .call_method0("tolist")
        .and_then(|rows| rows.extract())
        .map_err(|_| wrong_type("board", "a string, or an array with two dimensions", value))?;
    let mut drawn = String::new();
    for row in rows.iter().rev() {
        for cell in row {
            drawn.push(tile("a cell of board", cell)?.map_or('.', Tile::letter));
        }
        drawn.push('\n');
    }
    drawn.parse().map(StartingBoard::new).map_err(|error| wrong(format!("board: {error}")))
}

/// One of the numbers that `Game.board` holds.
pub fn tile(name: &str, code: &Any<'_>) -> PyResult<Option<Tile>> {
    let mut tiles =
        Piece::ALL.map(Tile::from).into_iter().chain([Tile::GARBAGE]).chain(Tile::ITEMS);
    Ok(integer(name, code, 0..=15usize)?.checked_sub(1).and_then(|index| tiles.nth(index)))
}
