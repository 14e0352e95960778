//! The protocol's lines, read in bounded memory.

use std::io::{self, BufRead, Read};

/// The longest message, in bytes.
pub const MAX_LINE: usize = 1 << 20;

/// Each line of the input. One that is too long is given at once, cut to a byte over the limit, and its
/// rest is skipped.
pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let mut was_cut = false;
    let mut read = move || {
        if was_cut {
            input.skip_until(b'\n')?;
        }
        let mut line = Vec::new();
        let length = input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)?;
        was_cut = length > MAX_LINE && !line.ends_with(b"\n");
        Ok((length > 0).then_some(line))
    };
    std::iter::from_fn(move || read().transpose())
}
