//! Comments, which are stored as JavaScript's `escape` writes them: printable ASCII and `%` codes.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

/// Four characters from the space up make one number, in this base.
pub(super) const BASE: u32 = 96;
pub(super) const MAX_LENGTH: usize = 4095;

#[inline]
pub(super) fn escape(comment: &str) -> String {
    let mut text = String::new();
    for unit in comment.encode_utf16() {
        // Writing to a `String` cannot fail.
        _ = match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_alphanumeric() || b"@*_+-./".contains(&byte) => {
                text.write_char(byte.into())
            }
            Ok(byte) => write!(text, "%{byte:02X}"),
            Err(_) => write!(text, "%u{unit:04X}"),
        };
    }
    text
}

/// A `%` that starts no code stands for itself.
#[inline]
pub(super) fn unescape(mut text: &[u8]) -> String {
    let mut units = Vec::new();
    while let [first, rest @ ..] = text {
        let code = match (first, rest) {
            (b'%', [b'u', rest @ ..]) => hex(rest, 4),
            (b'%', _) => hex(rest, 2),
            _ => None,
        };
        let unit;
        (unit, text) = code.unwrap_or((u16::from(*first), rest));
        units.push(unit);
    }
    String::from_utf16_lossy(&units)
}

/// The number in the first `length` digits, and what follows them.
#[inline]
fn hex(text: &[u8], length: usize) -> Option<(u16, &[u8])> {
    let (digits, rest) = text.split_at_checked(length)?;
    let number = digits
        .iter()
        .try_fold(0, |number, &digit| Some(number * 16 + char::from(digit).to_digit(16)?))?;
    Some((number as u16, rest))
}
