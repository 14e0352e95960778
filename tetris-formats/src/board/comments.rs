//! Comments. `#` starts one in solution-finder's files, but is a cell in many other boards.

use super::drawing::USUAL_WIDTH;
use super::line::{Line, has_word, height};
use super::page::has_fumen;
use super::signs;
use crate::error::{Error, ensure};

/// The narrowest board.
const MIN_WIDTH: usize = 4;
/// No row takes more characters, however it is drawn. It bounds the work on a very long line.
const LONGEST_ROW: usize = 200;

/// The text of a fumen, without comments, which may hold others.
pub fn fumen_text(text: &str) -> Result<String, Error> {
    let kept = without_comments_beside_fumen(text);
    ensure(has_fumen(&kept) || !has_fumen(text), "the only fumen is in a comment")?;
    Ok(kept)
}

pub(super) fn without_comments_beside_fumen(text: &str) -> String {
    let kept = |line| match split_beside_fumen(line) {
        (before, comment) if has_fumen(comment) => before,
        // A wrapped line may start with `//`, or end in the `#3` that chooses a page.
        (before, comment)
            if comment.starts_with('#')
                && !before.ends_with(|sign: char| sign.is_ascii_graphic()) =>
        {
            before
        }
        _ => line,
    };
    text.split(['\n', '\r']).map(kept).collect::<Vec<_>>().join("\n")
}

/// A link has `#` and `//` too, and a sentence may have `#3`.
fn split_beside_fumen(line: &str) -> (&str, &str) {
    let code = without_slashes(line);
    let hash = code.split_once(['#', '＃']).filter(|(before, after)| {
        after.starts_with(char::is_whitespace)
            || Line::new(0, before).has_only_cells()
            || height(before).is_some()
    });
    line.split_at(hash.map_or(code.len(), |(before, _)| before.len()))
}

/// The line up to a `//` that begins a word.
fn without_slashes(line: &str) -> &str {
    let mut befores = line.match_indices("//").map(|(at, _)| &line[..at]);
    befores.find(|before| !before.ends_with(|sign: char| sign.is_ascii_graphic())).unwrap_or(line)
}

/// The lines of a drawing, each without its comment.
pub(super) fn strip(text: &str) -> Vec<&str> {
    let lines: Vec<_> = text.lines().map(without_slashes).map(without_remark).collect();
    if draws_with_hashes(&lines) { lines } else { lines.into_iter().map(before_hash).collect() }
}

fn before_hash(line: &str) -> &str {
    line.split_once('#').map_or(line, |(before, _)| before)
}

/// The line without a comment that is plainly one, even on a board that is drawn with `#`.
fn without_remark(line: &str) -> &str {
    if line.trim() == "#" {
        return "";
    }
    let start = line.char_indices().nth(LONGEST_ROW).map_or(line, |(end, _)| &line[..end]);
    let hashes = start.match_indices('#').map(|(at, _)| (&start[..at], &start[at + 1..]));
    let mut ends_of_runs = hashes.filter(|(_, after)| !after.starts_with('#'));
    let before = ends_of_runs.find_map(|(before, after)| {
        let word = before.trim_end_matches('#');
        let before = if word.ends_with(|sign: char| !sign.is_whitespace()) { before } else { word };
        is_remark(before, after).then_some(before)
    });
    before.unwrap_or(line)
}

fn is_remark(before: &str, after: &str) -> bool {
    let (row, is_before_space) =
        (before.trim(), !after.starts_with(|sign: char| !sign.is_whitespace()));
    // In `XXXX__ # 1` and `# XXXX__` the `#` stands apart, and the cells do not.
    let is_unspaced_row = |text: &str, least| {
        text.chars().count() >= least
            && text.contains(signs::is_empty)
            && text.chars().all(|sign| signs::is_cell(sign) && sign != signs::BLANK)
    };
    let is_after_row = before.ends_with(char::is_whitespace)
        && is_unspaced_row(row, if is_before_space { MIN_WIDTH } else { USUAL_WIDTH });
    let is_before_row =
        row.is_empty() && is_before_space && is_unspaced_row(after.trim(), MIN_WIDTH);
    if is_after_row || is_before_row {
        return true;
    }
    // A row with a slip in it has a stray letter too, so it takes more of them to make prose.
    let is_stray =
        |&sign: &char| sign.is_alphabetic() && !signs::is_cell(sign) && signs::item(sign).is_none();
    let strays = match (Line::new(0, after).is_mostly_drawn(), row.is_empty()) {
        (true, _) => 3,
        (false, true) if is_before_space && !after.contains('#') => 0,
        (false, true) if !is_before_space => 2,
        (false, _) => 1,
    };
    has_word(after) && after.chars().filter(is_stray).count() >= strays
}

/// Whether some `#` can only be a cell: its line is like a row, and is not one of the board's rows
/// with a comment after it or a `#` before it.
fn draws_with_hashes(lines: &[&str]) -> bool {
    let stated = lines.iter().position(|line| height(line).is_some());
    let below = &lines[stated.map_or(0, |at| at + 1)..];
    let cells = |text: &str| Line::new(0, text).marks().count();
    let is_row = |text: &&&str| {
        let line = Line::new(0, text);
        line.has_only_cells() && !line.is_decoration() && cells(text) >= MIN_WIDTH
    };
    let has_hash = |text: &&&str| text.contains('#');
    let plain = below.iter().filter(|text| !has_hash(text)).rfind(is_row).map(|text| cells(text));
    // In solution-finder's files, which have a height and are ten wide, every row may have a comment.
    let is_field_file =
        stated.is_some() && below.iter().any(|text| cells(before_hash(text)) == USUAL_WIDTH);
    let Some(width) = plain.or(is_field_file.then_some(USUAL_WIDTH)) else { return true };
    below.iter().filter(has_hash).any(|text| {
        let mut line = Line::new(0, text);
        line.allow_items(width);
        let (count, rest) = (line.marks().count(), text.trim().trim_start_matches('#').trim());
        let is_like_row = match line.non_cells().count() {
            0 => count >= MIN_WIDTH,
            1 => count >= MIN_WIDTH && (line.is_mostly_drawn() || count == width),
            _ => false,
        };
        let is_rule = rest.chars().all(|sign| "#-*".contains(sign)) && count.abs_diff(width) > 1;
        let is_commented_out =
            text.trim_start().starts_with('#') && cells(before_hash(rest)) == width;
        is_like_row && !is_rule && !is_commented_out && cells(before_hash(text)) != width
    })
}
