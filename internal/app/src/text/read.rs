//! The one place where files are read, within a limit and however they were saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::mistake::Mistake;

/// The limit for rules, boards and settings, in MiB.
pub const SMALL: u64 = 1;
/// The limit for scripts, saves and replays, in MiB.
pub const LARGE: u64 = 64;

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
    decode(bytes)
}

pub(crate) fn check_size(bytes: u64, mebibytes: u64) -> Result<()> {
    ensure!(bytes <= mebibytes << 20, "it is larger than the limit of {mebibytes} MiB");
    Ok(())
}

/// UTF-8 or UTF-16 with any line endings, as text with `\n` and no byte-order mark.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let mut text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let before = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
            Mistake {
                line: Some(line),
                cause: "this is not UTF-8 or UTF-16 text; save it as UTF-8".into(),
            }
        })?,
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd) = bytes.as_chunks();
    let text =
        char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).collect::<Result<String, _>>();
    text.ok().filter(|_| odd.is_empty()).ok_or_else(|| anyhow!("its UTF-16 text is damaged"))
}
