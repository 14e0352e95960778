//! Fumen's numbers: base 64, lowest digit first.

use alloc::string::String;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

#[inline]
pub(super) fn value(digit: char) -> Option<u32> {
    DIGITS.iter().position(|&known| char::from(known) == digit).map(|value| value as u32)
}

#[inline]
pub(super) fn write(text: &mut String, number: u32, digits: u32) {
    text.extend((0..digits).map(|place| char::from(DIGITS[(number >> (6 * place)) as usize % 64])));
}
