//! The board on a fumen's page, and what its comment says, both as solution-finder reads them.

use std::ops::RangeInclusive;

use tetris_core::fumen::{self, DecodeError};

use super::StartingBoard;
use crate::error::{Error, ensure};

/// Whether the text has a fumen, sound or not.
pub fn has_fumen(text: &str) -> bool {
    // Few lines have the `@` of a version mark, or a link's escape for it, and decoding is slow.
    text.contains(['@', '%'])
        && !matches!(fumen::decode(text).next(), Some(Err(DecodeError::NotFumen)))
}

/// The pages that the text asks for, counted from 1, and how many its fumen has. Damage on any page
/// refuses it.
pub fn page_numbers(text: &str) -> Result<(RangeInclusive<usize>, usize), Error> {
    let count = fumen::decode(text)
        .try_fold(0, |count, page| page.map(|_| count + 1))
        .map_err(Error::new)?;
    let Some(chosen) = fumen::chosen_page(text) else { return Ok((1..=count, count)) };
    ensure(
        (1..=count).contains(&chosen),
        format_args!("the page after `#` must be from 1 to {count}, the fumen's last"),
    )?;
    Ok((chosen..=chosen, count))
}

pub(super) fn board(text: &str) -> Result<StartingBoard, Error> {
    let (numbers, _) = page_numbers(text)?;
    let page = fumen::decode(text)
        .nth(numbers.start() - 1)
        .expect("the pages were counted")
        .map_err(Error::new)?;
    let mut board = StartingBoard::new(page.stack().clone());
    if let Some((piece, cells)) = page.piece().filter(|_| page.locks()) {
        cells.into_iter().for_each(|(x, y)| board.stack.set(x, y, Some(piece.into())));
    }
    if let Some((hold, pieces)) = page.quiz() {
        let letters = hold.iter().chain(&pieces).map(|piece| piece.letter());
        board.pattern = Some(letters.collect()).filter(|letters: &String| !letters.is_empty());
        (board.hold, board.pieces) = (hold, pieces);
    } else if page.comment().starts_with("#Q=") && page.piece().is_none() {
        board.warning =
            Some("the comment is no quiz of the form #Q=[I](T)JSO, and gives no pieces".into());
    } else {
        read_options(page.comment(), &mut board);
    }
    Ok(board)
}

/// Reads a comment such as `4 --patterns *p4`. Words that are no options are prose.
fn read_options(comment: &str, board: &mut StartingBoard) {
    let words: Vec<_> = comment
        .split(|sign: char| sign.is_whitespace() || sign == '=')
        .filter(|word| !word.is_empty())
        .collect();
    board.height = words.first().and_then(|word| word.parse().ok());
    for option in words.chunk_by(|_, word| !word.starts_with('-')) {
        let [name, value, ..] = *option else { continue };
        let is_one_of =
            |values: &[&str]| values.iter().any(|known| known.eq_ignore_ascii_case(value));
        match name {
            "-c" | "--clear-line" => board.height = value.parse().ok().or(board.height),
            "-p" | "--patterns" => {
                // Only a pattern in quotes goes on past a space.
                let is_quoted = value.starts_with(['\'', '"']);
                board.pattern = Some(if is_quoted { option[1..].join(" ") } else { value.into() });
            }
            "-H" | "--hold" => {
                board.avoids_hold = is_one_of(&["avoid", "no", "n", "false", "f", "off", "ng"]);
            }
            "-d" | "--drop" | "-K" | "--kicks"
                if !is_one_of(&["soft", "softdrop", "srs", "@srs"]) =>
            {
                board.warning = Some(format!(
                    "the comment's `{name} {value}` is not used; the rules decide how pieces move"
                ));
            }
            _ => {}
        }
    }
}
