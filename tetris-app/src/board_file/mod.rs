//! What `--board` takes: a file of rows, a fumen, or a file that holds a fumen.

mod drawing;
mod line;
mod signs;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use tetris_core::Stack;
use tetris_core::fumen::{self, DecodeError};

use crate::text;

/// Reads a board, and writes any warning about it to standard error.
pub fn read(argument: &Path) -> Result<Stack> {
    if let Some(stack) = argument.to_str().filter(|_| !argument.exists()).and_then(first_page) {
        return stack.context("--board");
    }
    let (stack, warning) = text::read_file(argument, text::SMALL, parse_with_warning)?;
    if let Some(warning) = warning {
        let file = text::printable(&argument.display().to_string());
        _ = writeln!(std::io::stderr(), "warning: {file}: {warning}");
    }
    Ok(stack)
}

pub fn parse(text: &str) -> Result<Stack> {
    parse_with_warning(text).map(|(stack, _)| stack)
}

/// The board, and a warning if it is drawn with full rows.
pub fn parse_with_warning(text: &str) -> Result<(Stack, Option<String>)> {
    if let Some(stack) = first_page(text) {
        return Ok((stack?, None));
    }
    let rows = drawing::rows(text)?;
    Ok((drawing::stack(&rows)?, drawing::full_row_warning(&rows)))
}

/// The first page's board, unless the text is no fumen at all. Damage on any page refuses it.
fn first_page(text: &str) -> Option<Result<Stack, DecodeError>> {
    let mut pages = fumen::decode(text);
    match pages.next()? {
        Err(DecodeError::NotFumen) => None,
        first => Some(first.and_then(|first| {
            pages.try_for_each(|page| page.map(drop)).map(|()| first.stack().clone())
        })),
    }
}
