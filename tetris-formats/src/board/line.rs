//! One line of a drawn board: its cells without their frame and separators, or what else it is.

use super::signs::{self, BLANK};

pub(super) struct Line {
    /// Counted from 1.
    pub(super) number: usize,
    text: String,
    /// A sign for each cell, and any blanks among them.
    pub(super) signs: Vec<char>,
    pub(super) is_framed: bool,
    /// Whether the items' letters are cells on this line.
    has_items: bool,
}

impl Line {
    pub(super) fn new(number: usize, typed: &str) -> Self {
        // Word processors turn three dots into one character.
        let text: String = typed.replace('…', "...").chars().filter_map(signs::plain).collect();
        let inside = inside_frame(text.trim());
        let signs = separated(inside.unwrap_or_else(|| unwrapped(&text)));
        Self {
            number,
            signs,
            is_framed: inside.is_some(),
            has_items: false,
            text: text.trim().into(),
        }
    }

    /// Its signs without the blanks.
    pub(super) fn marks(&self) -> impl Iterator<Item = char> + '_ {
        self.signs.iter().copied().filter(|&sign| sign != BLANK)
    }

    pub(super) fn has_only_cells(&self) -> bool {
        self.non_cells().next().is_none()
    }

    /// Its signs that are not cells.
    pub(super) fn non_cells(&self) -> impl Iterator<Item = char> + '_ {
        let is_item = |sign| self.has_items && signs::item(sign).is_some();
        self.marks().filter(move |&sign| !signs::is_cell(sign) && !is_item(sign))
    }

    /// Takes the items' letters for cells if the line is plainly a row, on a board of `width` cells.
    /// Titles such as "BASIC" and "TSD" are made of the same letters, but have no empty cell.
    pub(super) fn allow_items(&mut self, width: usize) {
        self.has_items = self.marks().any(|sign| "._".contains(sign))
            && self.non_cells().all(|sign| signs::item(sign).is_some())
            && (self.marks().count() == width || self.is_mostly_drawn());
    }

    pub(super) fn is_blank(&self) -> bool {
        !self.is_framed && self.marks().next().is_none()
    }

    /// Whether blanks do no more than keep its cells apart, as in `X X . X`.
    pub(super) fn is_evenly_spaced(&self) -> bool {
        let cells = String::from_iter(&self.signs);
        cells.trim().split(BLANK).all(|cell| cell.chars().count() == 1)
    }

    /// A code fence, column numbers or a border. None of them could be a row.
    pub(super) fn is_decoration(&self) -> bool {
        let is_box = |sign| ('─'..='╿').contains(&sign) || "+=~‾".contains(sign);
        let is_ruled = self.text.chars().all(|sign| is_box(sign) || "-_|:\\/<>! ".contains(sign));
        let is_table_rule = self.text.contains("--") && self.text.matches('|').count() > 2;
        let is_border = is_ruled && (self.text.contains(is_box) || is_table_rule);
        let is_fence = self.text.starts_with("```");
        is_border || is_fence || self.numbers_columns()
    }

    fn numbers_columns(&self) -> bool {
        let digits: String = self.marks().collect();
        let rulers =
            ["0123456789012345", "0123456789101112131415", "12345678910111213141516"].into_iter();
        let mut rulers = rulers.chain(["1234567890123456"]);
        digits.len() >= 4 && rulers.any(|ruler| ruler.starts_with(&digits))
    }

    /// The dash or underscore that the whole line is made of. It may be a border or an empty row.
    pub(super) fn stroke(&self) -> Option<char> {
        let first = self.marks().next().filter(|&first| "-_–—".contains(first))?;
        self.marks().all(|sign| sign == first).then_some(first)
    }

    /// Whether it is a title or a size, above rows of `width` cells. A row with a slip in it is
    /// neither, so that it is reported and not dropped.
    pub(super) fn is_heading(&self, width: usize) -> bool {
        let is_number = |word: &str| word.len() <= 2 && word.parse::<u8>().is_ok();
        let words: Vec<_> =
            self.text.split([' ', '\t', 'x']).filter(|word| !word.is_empty()).collect();
        let is_size = (1..=2).contains(&words.len()) && self.text.starts_with(char::is_numeric);
        if is_size && words.into_iter().all(is_number) && self.text.matches('x').count() < 2 {
            return true;
        }
        let non_cells = self.non_cells().count();
        let is_as_wide = self.marks().count() == width;
        let is_like_a_row = match self.text.contains(' ') {
            true => is_as_wide && non_cells == 1 && self.marks().any(signs::is_empty),
            false => is_as_wide && !self.text.ends_with(':') || self.is_mostly_drawn(),
        };
        non_cells > 0 && has_word(&self.text) && !is_like_a_row
    }

    /// Whether half or more of it is signs such as `X` and `.`. The pieces' letters do not count,
    /// because a title such as "LIST" is made of them too.
    pub(super) fn is_mostly_drawn(&self) -> bool {
        let is_drawn = |&sign: &char| signs::is_cell(sign) && !is_word_letter(sign);
        2 * self.marks().filter(is_drawn).count() >= self.marks().count()
    }
}

/// The number that stands alone on a line. Any longer one is a row of ones and zeros.
pub(super) fn height(line: &str) -> Option<i32> {
    let line = line.split_once("//").map_or(line, |(before, _)| before);
    let plain: String =
        line.chars().filter_map(signs::plain).take_while(|&sign| sign != '#').collect();
    // A spreadsheet pads the line with separators.
    let number = plain.trim_start().trim_end_matches([' ', '\t', ',', ';']).trim_matches('"');
    let is_number = number.len() <= 2 && number.bytes().all(|byte| byte.is_ascii_digit());
    number.parse().ok().filter(|_| is_number)
}

fn is_word_letter(sign: char) -> bool {
    sign.is_alphabetic() && !"GXx".contains(sign)
}

pub(super) fn has_word(text: &str) -> bool {
    text.chars()
        .zip(text.chars().skip(1))
        .any(|pair| is_word_letter(pair.0) && is_word_letter(pair.1))
}

/// What is between the walls, as in `|XX..|` or `<!XX..!>`. A row number may stand outside them.
fn inside_frame(text: &str) -> Option<&str> {
    let (left, rest) = text.split_once(['|', '!'])?;
    let (inside, right) = rest.rsplit_once(['|', '!'])?;
    // In `1|0|0|1` the bars are separators, and the outer digits are cells.
    let may_be_numbered = !inside.contains('|');
    let is_margin = |sign: char| " <>:".contains(sign) || may_be_numbered && sign.is_ascii_digit();
    left.chars().chain(right.chars()).all(is_margin).then_some(inside)
}

/// The line without a row number such as `3:`, or the quotes and brackets of a program's array.
fn unwrapped(text: &str) -> &str {
    let row = match text.split_once([':', '|']) {
        Some((label, row)) if label.trim().parse::<u8>().is_ok() && !row.contains('|') => row,
        _ => text,
    };
    let is_wrapper = |sign| "[](){}\"'`".contains(sign);
    match row.trim_start().starts_with(is_wrapper) || row.trim().starts_with(['>']) {
        true => row.trim_matches(|sign| is_wrapper(sign) || " \t,;>".contains(sign)),
        false => row.trim_matches(' '),
    }
}

/// A row's signs. Between commas, semicolons, tabs or bars, a field with no sign is a blank.
fn separated(row: &str) -> Vec<char> {
    let row = row.replace("][", ",");
    let separators = [',', ';', '\t', '|'];
    let Some(separator) = separators.into_iter().find(|&sign| row.matches(sign).count() >= 3)
    else {
        return row.trim_matches(['\t', ',', ';']).replace('\t', " ").chars().collect();
    };
    let fields = row.split(separator).map(|field| field.trim_matches([' ', '\t', '"', '\'']));
    fields.flat_map(|field| if field.is_empty() { " " } else { field }.chars()).collect()
}
