//! `tetris-cli fumen`.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use serde::{Serialize, Serializer};
use serde_json::json;
use tetris_core::fumen::{self, Page};
use tetris_formats::board;
use tetris_formats::text::printable;

use super::read_standard_input;
use super::report::{PlacedPiece, picture, rows};
use crate::output;

/// Pages can take far more room than their text, so they are decoded again as they are printed.
struct Pages<'a> {
    /// It is known to be sound.
    text: &'a str,
    numbers: RangeInclusive<usize>,
}

impl Pages<'_> {
    fn numbered(&self) -> impl Iterator<Item = (usize, Page)> {
        let pages = fumen::decode(self.text).map(|page| page.expect("it was decoded before"));
        (1..).zip(pages).filter(|(number, _)| self.numbers.contains(number))
    }
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(serialize_with = "as_json")]
    pages: Pages<'a>,
}

fn as_json<S: Serializer>(pages: &Pages, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(pages.numbered().map(|(_, page)| {
        let active = page.piece().map(|(piece, cells)| PlacedPiece::new(piece, cells));
        json!({"board": rows(page.stack()), "active": active, "comment": page.comment()})
    }))
}

pub fn show(argument: &str, json: bool) -> Result<()> {
    let text = match argument {
        "-" => &read_standard_input().context("standard input")?,
        text => text,
    };
    let text = &board::fumen_text(text)?;
    let (numbers, count) = board::page_numbers(text)?;
    let pages = Pages { text, numbers };
    if json {
        return output::print_json(&Json { pages });
    }
    output::write_with(|out| {
        pages.numbered().try_for_each(|(number, page)| {
            let (gap, colon) = (
                if number > *pages.numbers.start() { "\n" } else { "" },
                if page.comment().is_empty() { "" } else { ": " },
            );
            writeln!(out, "{gap}Page {number} of {count}{colon}{}", printable(page.comment()))?;
            write!(out, "{}", picture(page.stack(), page.piece(), 1))
        })
    })
}
