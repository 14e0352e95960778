//! Reads and writes the files that are in an envelope.

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Error, Result};
pub use tetris_formats::internal::envelope::{Format, open, seal};
use tetris_formats::text::check_size;

use super::files;
use crate::text;

/// Whether reading failed for what the file holds, and no other release could read it either.
pub(super) fn is_damage(error: &Error) -> bool {
    !error.is::<io::Error>()
        && !error.downcast_ref().is_some_and(tetris_formats::Error::is_newer_version)
}

pub(super) fn read<T: Format>(path: &Path) -> Result<T> {
    text::read_file(path, text::LARGE, open)
}

/// Reads a file that need not be there yet.
pub(super) fn read_or_default<T: Format + Default>(path: &Path) -> Result<T> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(T::default()),
        _ => read(path),
    }
}

pub(super) fn write<T: Format>(path: &Path, value: &T) -> Result<()> {
    let text = seal(value)?;
    // The size is checked before writing, so that no file is replaced by one too large to load.
    check_size(text.len() as u64, text::LARGE)
        .with_context(|| format!("cannot write {}", path.display()))?;
    files::write(path, &text)
}
