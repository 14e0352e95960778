//! The one place where files are read, within a limit and however they were saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use tetris_formats::text::{check_size, decode};

/// Reads a file and parses it. Any error names the file.
pub fn read_file<T, E>(
    path: &Path,
    mebibytes: u64,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T>
where
    E: Into<anyhow::Error>,
{
    let read = || {
        let file = File::open(path)?;
        check_size(file.metadata()?.len(), mebibytes)?;
        parse(&read_from(file, mebibytes)?).map_err(Into::into)
    };
    read().with_context(|| path.display().to_string())
}

/// Reads a stream to its end, as text.
pub fn read_from(source: impl Read, mebibytes: u64) -> Result<String> {
    let mut bytes = Vec::new();
    source.take((mebibytes << 20) + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, mebibytes)?;
    Ok(decode(&bytes)?)
}
