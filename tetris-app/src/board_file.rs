//! What `--board` takes: a file of rows, a fumen, or a file that holds a fumen.

use std::path::Path;

use anyhow::{Context, Result};
use tetris_core::Stack;
use tetris_core::fumen::{self, DecodeError};

use crate::text;

pub fn read(argument: &Path) -> Result<Stack> {
    match argument.to_str().filter(|_| !argument.exists()).and_then(first_page) {
        Some(stack) => stack.context("--board"),
        None => text::read_file(argument, text::SMALL, parse),
    }
}

pub fn parse(text: &str) -> Result<Stack> {
    match first_page(text) {
        Some(stack) => Ok(stack?),
        None => Ok(text.parse()?),
    }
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
