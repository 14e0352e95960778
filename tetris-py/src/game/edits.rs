//! `Game`'s methods that change what no player could.

use pyo3::prelude::*;
use tetris_core::{Handling, Input, Tile};

use super::Game;
use crate::arguments::{self, Any, integer, optional, wrong, wrong_type};
use crate::events::{self, Events};
use crate::rules;

/// As many as `Input::set_tiles` takes.
const MOST_CELLS: usize = 64;

impl Game {
    /// An edit that the game refuses is the caller's mistake.
    fn edit(&mut self, input: Input) -> PyResult<Events> {
        let mut events = Events::new();
        self.0.apply(input, events::collect(&mut events)).map_err(wrong)?;
        Ok(events)
    }

    fn column(&self, name: &str, value: &Any<'_>) -> PyResult<u8> {
        integer(name, value, 0..=self.core().rules().width() as u8 - 1)
    }

    fn cell(&self, x: &Any<'_>, y: &Any<'_>, tile: &Any<'_>) -> PyResult<(i32, i32, Option<Tile>)> {
        let (x, y) = (self.column("x", x)?, integer("y", y, 0..=self.core().rules().height() - 1)?);
        Ok((x.into(), y, arguments::tile("tile", tile)?))
    }
}

#[pymethods]
impl Game {
    /// Garbage arrives, with its hole in a column. It rises at the next lock that clears nothing,
    /// unless attack has cancelled it.
    fn receive_garbage(&mut self, rows: &Any<'_>, hole: &Any<'_>) -> PyResult<Events> {
        Ok(self.apply(Input::garbage(integer("rows", rows, 0..=255)?, self.column("hole", hole)?)))
    }

    /// Garbage rises at once, with its hole in a column.
    fn rise(&mut self, rows: &Any<'_>, hole: &Any<'_>) -> PyResult<Events> {
        self.edit(Input::rise(integer("rows", rows, 0..=255)?, 1 << self.column("hole", hole)?))
    }

    /// Fills or empties a cell. `tile` is one of the numbers that `board` holds.
    fn set_tile(&mut self, x: &Any<'_>, y: &Any<'_>, tile: &Any<'_>) -> PyResult<Events> {
        let (x, y, tile) = self.cell(x, y, tile)?;
        self.edit(Input::set_tile(x, y, tile))
    }

    /// Sets up to 64 cells, each given as (x, y, tile). Rows are judged only after the last.
    fn set_tiles(&mut self, cells: &Any<'_>) -> PyResult<Events> {
        let given = cells.try_iter().map_err(|_| wrong_type("cells", "a list", cells))?;
        let mut read = Vec::new();
        // One too many is enough for the game to refuse them, and an iterator may have no end.
        for cell in given.take(MOST_CELLS + 1) {
            let cell = cell?;
            let [x, y, tile] = cell
                .extract::<[Any<'_>; 3]>()
                .map_err(|_| wrong_type("each of cells", "(x, y, tile)", &cell))?;
            read.push(self.cell(&x, &y, &tile)?);
        }
        self.edit(Input::set_tiles(read))
    }

    /// Changes a rule from now on. The key and the value are those of a rules file, and `rules[key]` is
    /// the value until now. A rule that cannot change in play, such as the width, is refused.
    fn set_rule(&mut self, key: &Any<'_>, value: &Any<'_>) -> PyResult<Events> {
        self.edit(Input::set_rule(rules::change(&arguments::string("key", key)?, value)?))
    }

    /// Adds to the score.
    fn add_points(&mut self, points: &Any<'_>) -> PyResult<Events> {
        self.edit(Input::add_points(integer("points", points, 0..=u64::MAX)?))
    }

    /// Adds lines, which count towards the level and the goal.
    fn add_lines(&mut self, lines: &Any<'_>) -> PyResult<Events> {
        self.edit(Input::add_lines(integer("lines", lines, 0..=u32::MAX)?))
    }

    /// Sets the level. The rules may still raise it.
    fn set_level(&mut self, level: &Any<'_>) -> PyResult<Events> {
        self.edit(Input::set_level(integer("level", level, 0..=u32::MAX)?))
    }

    /// Replaces the piece in play.
    fn set_piece(&mut self, piece: &Any<'_>) -> PyResult<Events> {
        self.edit(Input::set_piece(arguments::piece("piece", piece)?))
    }

    /// Puts a piece in hold, or empties it with None.
    fn set_hold(&mut self, piece: Option<&Any<'_>>) -> PyResult<Events> {
        self.edit(Input::set_hold(piece.map(|piece| arguments::piece("piece", piece)).transpose()?))
    }

    /// Sets the next pieces, up to 32, as in "SZ".
    fn set_next(&mut self, pieces: &Any<'_>) -> PyResult<Events> {
        self.edit(Input::set_next(&arguments::pieces("pieces", pieces)?))
    }

    /// Takes back rows of waiting garbage, oldest first.
    fn cancel_garbage(&mut self, rows: &Any<'_>) -> PyResult<Events> {
        self.edit(Input::cancel_garbage(integer("rows", rows, 0..=u32::MAX)?))
    }

    /// Ends the game, with the reason "ended". The number is your own, and `ending` gives it back.
    #[pyo3(signature = (ending = None))]
    fn end(&mut self, ending: Option<&Any<'_>>) -> PyResult<Events> {
        self.edit(Input::end(optional("ending", ending, 0..=u32::MAX)?.unwrap_or(0)))
    }

    /// Goes on after a loss. The game resumes between pieces, so edits can make room before the next tick.
    fn revive(&mut self) -> PyResult<Events> {
        self.edit(Input::Revive)
    }

    /// Adds a piece to the end of the `queue` that the game was given.
    fn supply(&mut self, piece: &Any<'_>) -> PyResult<Events> {
        self.edit(Input::supply(arguments::piece("piece", piece)?))
    }

    /// Sets how held buttons repeat: the milliseconds before a shift repeats (DAS) and between repeats
    /// (ARR), and how many times as fast as gravity a soft drop is (SDF), or None for instant.
    ///
    /// The rest are off unless given: the milliseconds of the cut delay (DCD), the least gravity that SDF multiplies
    /// in rows a second, and whether a held shift stays charged while the other direction is tapped.
    #[pyo3(signature = (das, arr, sdf, *, dcd = None, soft_drop_floor = None, keep_charge = false))]
    fn set_handling(
        &mut self,
        das: &Any<'_>,
        arr: &Any<'_>,
        sdf: Option<&Any<'_>>,
        dcd: Option<&Any<'_>>,
        soft_drop_floor: Option<&Any<'_>>,
        keep_charge: bool,
    ) -> PyResult<()> {
        let handling = Handling::new()
            .with_repeat_delay(integer("das", das, 0..=2000)?)
            .with_repeat_interval(integer("arr", arr, 0..=2000)?)
            .with_cut_delay(optional("dcd", dcd, 0..=2000)?.unwrap_or(0))
            .with_soft_drop_floor(
                optional("soft_drop_floor", soft_drop_floor, 0..=60)?.unwrap_or(0),
            )
            .with_kept_charge(keep_charge);
        let handling = match optional("sdf", sdf, 0..=1000)? {
            Some(factor) => handling.with_soft_drop_factor(factor),
            None => handling.with_instant_soft_drop(),
        };
        // Only a game that is over refuses it, and there it would change nothing.
        self.apply(Input::set_handling(handling));
        Ok(())
    }
}
