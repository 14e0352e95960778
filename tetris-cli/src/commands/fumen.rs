//! `tetris-cli fumen`.

use anyhow::{Context, Result};
use serde::{Serialize, Serializer};
use serde_json::json;
use tetris_app::text::{self, printable};
use tetris_core::fumen;

use super::report::{PlacedPiece, picture, rows};
use crate::output;

/// Pages can take far more room than their text, so they are decoded again as they are printed.
#[derive(Serialize)]
struct Json<'a> {
    #[serde(serialize_with = "pages")]
    pages: &'a str,
}

fn pages<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(fumen::decode(text).flatten().map(|page| {
        let active = page.piece().map(|(piece, cells)| PlacedPiece::new(piece, cells));
        json!({"board": rows(page.stack()), "active": active, "comment": page.comment()})
    }))
}

pub fn show(argument: &str, json: bool) -> Result<()> {
    let text = match argument {
        "-" => &text::read_from(std::io::stdin(), text::LARGE).context("standard input")?,
        text => text,
    };
    let count = fumen::decode(text).try_fold(0, |count, page| page.map(|_| count + 1))?;
    if json {
        return output::print_json(&Json { pages: text });
    }
    output::write_with(|out| {
        (1..).zip(fumen::decode(text).flatten()).try_for_each(|(number, page): (u64, _)| {
            let (gap, colon) = (
                if number > 1 { "\n" } else { "" },
                if page.comment().is_empty() { "" } else { ": " },
            );
            writeln!(out, "{gap}Page {number} of {count}{colon}{}", printable(page.comment()))?;
            write!(out, "{}", picture(page.stack(), page.piece(), 1))
        })
    })
}
