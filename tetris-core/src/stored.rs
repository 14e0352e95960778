//! The stored forms of cells, tiles and stacks.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::cells::Cells;
use crate::forms::impossible::possible;
use crate::forms::versioned::{Version, stored_as, versioned};
use crate::stack::Stack;
use crate::tile::{Tile, TileRow};

stored_as!(Cells, [(i32, i32); 4]);

impl Cells {
    fn store(&self) -> [(i32, i32); 4] {
        self.to_array()
    }

    fn restore(cells: [(i32, i32); 4]) -> Result<Self, &'static str> {
        Self::new(cells).ok_or("the stored cells are not four different ones in a 4 by 4 box")
    }
}

stored_as!(Tile, char);

impl Tile {
    fn store(&self) -> char {
        self.letter()
    }

    fn restore(letter: char) -> Result<Self, String> {
        Self::from_letter(letter).ok_or_else(|| format!("{letter:?} is not a tile"))
    }
}

stored_as!(TileRow, String);

impl TileRow {
    /// A destroyed row is full, so its letters say everything.
    fn store(&self) -> String {
        self.iter().map(|(_, tile)| tile.letter()).collect()
    }

    fn restore(letters: String) -> Result<Self, String> {
        possible(letters.len() <= 16, "row")?;
        letters
            .chars()
            .rev()
            .try_fold(0, |row, letter| Ok(row << 4 | Tile::restore(letter)?.code()))
            .map(Self)
    }
}

versioned! {
    struct StackForm, up to version 1 {
        width: i32,
        height: i32,
        /// From the highest that holds a cell down to the floor.
        rows: Vec<String>,
    }
}

stored_as!(Stack, StackForm);

impl Stack {
    fn store(&self) -> StackForm {
        let rows = self.to_string().lines().map(String::from).collect();
        StackForm {
            version: Version::NEWEST,
            width: self.board().width(),
            height: self.board().height(),
            rows,
        }
    }

    fn restore(form: StackForm) -> Result<Self, String> {
        let empty = Self::new(form.width, form.height).map_err(|error| error.to_string())?;
        if form.rows.is_empty() {
            return Ok(empty);
        }
        let stack: Self =
            form.rows.join("\n").parse().map_err(|error| format!("the stored stack, {error}"))?;
        possible(
            stack.board().width() == form.width && stack.board().stack_height() <= form.height,
            "size",
        )?;
        Ok(stack.with_height(empty.board().height))
    }
}
