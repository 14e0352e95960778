//! Bytes as text, and text that is safe to show.

use std::borrow::Cow;

use crate::error::{Error, ensure};

/// The games' limit for rules, boards and settings, in MiB.
pub const SMALL: u64 = 1;
/// The games' limit for scripts, saves and replays, in MiB.
pub const LARGE: u64 = 64;

/// Refuses a size that is over a limit, such as [`SMALL`].
pub fn check_size(bytes: u64, mebibytes: u64) -> Result<(), Error> {
    ensure(bytes <= mebibytes << 20, format_args!("it is larger than the limit of {mebibytes} MiB"))
}

/// UTF-8, or UTF-16 with a byte-order mark, as text whose lines end in `\n`.
///
/// ```
/// assert_eq!(tetris_formats::text::decode(b"\xff\xfeT\0\r\0\n\0").unwrap(), "T\n");
/// ```
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = plain_lines(&text);
    if is_malformed {
        let line = text.find(char::REPLACEMENT_CHARACTER).map(|byte| line_at(&text, byte));
        return Err(Error::at(line, "this is not UTF-8 or UTF-16 text; save it as UTF-8"));
    }
    Ok(text.into())
}

/// The text with `\n` for each line's end, and no byte-order mark.
pub(crate) fn plain_lines(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    match text.contains('\r') {
        true => text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into(),
        false => text.into(),
    }
}

pub(crate) fn line_at(text: &str, byte: usize) -> usize {
    text.bytes().take(byte).filter(|&byte| byte == b'\n').count() + 1
}

/// Whether a terminal or a text renderer would act on the character instead of showing it.
pub fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with each such character spelt out, so that it is safe to show.
pub fn printable(text: &str) -> String {
    text.chars().fold(String::new(), |mut shown, character| {
        if is_command(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
        shown
    })
}
