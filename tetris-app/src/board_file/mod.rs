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
    read_with_height(argument).map(|(stack, _)| stack)
}

/// As [`read`], with the height on the file's first line, as solution-finder's field files have it.
pub fn read_with_height(argument: &Path) -> Result<(Stack, Option<i32>)> {
    if let Some(stack) = argument.to_str().filter(|_| !argument.exists()).and_then(first_page) {
        return Ok((stack.context("--board")?, None));
    }
    let parse = |text: &str| parse_with_warning(text).map(|board| (board, stated_height(text)));
    let ((stack, warning), height) = text::read_file(argument, text::SMALL, parse)?;
    if let Some(warning) = warning {
        let file = text::printable(&argument.display().to_string());
        _ = writeln!(std::io::stderr(), "warning: {file}: {warning}");
    }
    Ok((stack, height))
}

/// The number that stands alone above the rows or the fumen.
fn stated_height(text: &str) -> Option<i32> {
    let line = text.lines().map(str::trim).find(|line| !line.is_empty());
    // Any longer number is a row of ones and zeros.
    line.filter(|line| line.len() <= 2)?.parse().ok()
}

/// Reads what was typed or pasted into a field: a fumen, a file's path, or the rows themselves. The
/// board comes with any warning about it.
pub(crate) fn read_typed(typed: &str) -> Result<(Stack, Option<String>)> {
    // A file that is dragged onto a terminal comes in quotes.
    let name = typed.trim().trim_matches(['"', '\'']);
    let in_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let path = in_home.unwrap_or_else(|| name.into());
    if path.is_file() {
        return text::read_file(&path, text::SMALL, parse_with_warning);
    }
    let parsed = parse_with_warning(typed);
    if name.contains('\n') || first_page(typed).is_some() {
        return parsed;
    }
    let one_row = parsed.ok().filter(|(stack, _)| stack.board().stack_height() > 0);
    one_row.with_context(|| {
        format!("`{}` is not a file, a fumen or a board", text::shortened(name, 40))
    })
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
