//! The protocol's lines, read in bounded memory.

use std::io::{BufRead, Read};

pub(super) const MAX_LINE: usize = 1 << 20;

/// Each line until the input ends or fails. One that is too long is given at once, cut to a byte over the
/// limit, and its rest is skipped.
pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = Vec<u8>> {
    let mut was_cut = false;
    std::iter::from_fn(move || {
        if was_cut {
            input.skip_until(b'\n').ok()?;
        }
        let mut line = Vec::new();
        let length = input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line).ok()?;
        was_cut = length > MAX_LINE && !line.ends_with(b"\n");
        (length > 0).then_some(line)
    })
}
