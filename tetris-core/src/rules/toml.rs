//! Values as a rules file spells them.

use core::fmt::{self, Write};

use super::table::{List, Table};
use super::turns::Turns;
use crate::action::Turn;
use crate::piece::Piece;
use crate::time::TickRate;

pub(super) trait Toml {
    fn write(&self, to: &mut dyn Write) -> fmt::Result;
}

/// Writes a list. With more than `per_line` items it is broken into lines.
pub(super) fn write_list<T: Toml>(
    to: &mut dyn Write,
    items: impl Iterator<Item = T> + Clone,
    per_line: usize,
) -> fmt::Result {
    let is_long = items.clone().count() > per_line;
    to.write_char('[')?;
    for (index, item) in items.enumerate() {
        let starts_line = is_long && index % per_line == 0;
        to.write_str(match (index, starts_line) {
            (0, false) => "",
            (0, true) => "\n    ",
            (_, false) => ", ",
            (_, true) => ",\n    ",
        })?;
        item.write(to)?;
    }
    to.write_str(if is_long { "\n]" } else { "]" })
}

/// Writes a variant's name as a word in quotes: `HeadStart` is `"head_start"`.
pub(super) fn write_word(to: &mut dyn Write, variant: &str) -> fmt::Result {
    to.write_char('"')?;
    for (index, letter) in variant.char_indices() {
        if index > 0 && letter.is_ascii_uppercase() {
            to.write_char('_')?;
        }
        to.write_char(letter.to_ascii_lowercase())?;
    }
    to.write_char('"')
}

macro_rules! displayed {
    ($($type:ty),*) => {$(
        impl Toml for $type {
            fn write(&self, to: &mut dyn Write) -> fmt::Result {
                write!(to, "{self}")
            }
        }
    )*};
}

displayed!(bool, i8, i32, u8, u16, u32);

impl<T: Toml + Copy, const N: usize> Toml for [T; N] {
    fn write(&self, to: &mut dyn Write) -> fmt::Result {
        write_list(to, self.iter().copied(), N)
    }
}

impl<T: Toml + Copy> Toml for (T, T) {
    fn write(&self, to: &mut dyn Write) -> fmt::Result {
        [self.0, self.1].write(to)
    }
}

impl<T: Toml + Copy, const N: usize> Toml for Table<T, N> {
    fn write(&self, to: &mut dyn Write) -> fmt::Result {
        write_list(to, self.as_slice().iter().copied(), if size_of::<T>() > 2 { 10 } else { N })
    }
}

impl<T: Toml + Copy, const N: usize> Toml for List<T, N> {
    fn write(&self, to: &mut dyn Write) -> fmt::Result {
        write_list(to, self.as_slice().iter().copied(), 8)
    }
}

impl Toml for Option<(i8, i8)> {
    fn write(&self, to: &mut dyn Write) -> fmt::Result {
        match self {
            Some(cell) => cell.write(to),
            None => to.write_str("[]"),
        }
    }
}

impl Toml for Piece {
    fn write(&self, to: &mut dyn Write) -> fmt::Result {
        write!(to, "\"{self}\"")
    }
}

impl Toml for TickRate {
    fn write(&self, to: &mut dyn Write) -> fmt::Result {
        (self.ticks, self.seconds).write(to)
    }
}

impl Toml for Turn {
    fn write(&self, to: &mut dyn Write) -> fmt::Result {
        write_word(
            to,
            match self {
                Self::Cw => "cw",
                Self::Ccw => "ccw",
                Self::Half => "half",
            },
        )
    }
}

impl Toml for Turns {
    fn write(&self, to: &mut dyn Write) -> fmt::Result {
        write_list(to, self.iter(), Turn::ALL.len())
    }
}
