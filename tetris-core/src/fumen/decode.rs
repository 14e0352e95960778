//! Reads a fumen.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::field::{self, CELLS, Field};
use super::page::Page;
use super::{comment, digits, quiz};

/// Why text is not a fumen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecodeError {
    /// It has no version mark.
    NotFumen,
    /// It is of another version.
    #[non_exhaustive]
    Version {
        /// The version that it gives.
        version: u16,
    },
    /// A page is cut short or makes no sense.
    #[non_exhaustive]
    Damaged {
        /// The page, counted from 1.
        page: usize,
        /// What is wrong, in words that may change.
        reason: &'static str,
    },
}

impl fmt::Display for DecodeError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFumen => write!(f, "this is not a fumen: it has no \"v115@\""),
            Self::Version { version } => {
                write!(f, "this is a version {version} fumen, and only 115 can be read")
            }
            Self::Damaged { page, reason } => {
                write!(f, "the fumen is damaged on page {page}: {reason}")
            }
        }
    }
}

impl core::error::Error for DecodeError {}

/// The pages of a fumen, or of a link to one. Each is as a viewer would show it, with the locks,
/// rises, mirrors and quiz moves of earlier pages applied. They are read one at a time; there is at
/// least one item, and none after an error.
///
/// Text around the fumen is ignored, such as brackets, a full stop or the rest of a sentence.
///
/// ```
/// let mut pages = tetris_core::fumen::decode("Try <https://fumen.zui.jp/?D115@bhB8AeE8LeAgH>.");
/// assert_eq!(pages.next().unwrap()?.stack().to_string(), "GG.GGGGG..\n");
/// assert!(pages.next().is_none());
/// # Ok::<(), tetris_core::fumen::DecodeError>(())
/// ```
#[inline]
pub fn decode(text: &str) -> impl Iterator<Item = Result<Page, DecodeError>> + use<> {
    let mut state = Some(data(text).map(|(digits, _)| Reader::new(digits)));
    core::iter::from_fn(move || {
        let mut reader = match state.take()? {
            Ok(reader) => reader,
            Err(error) => return Some(Err(error)),
        };
        let page = reader.next_page()?;
        state = (page.is_ok() && reader.is_at_digit()).then_some(Ok(reader));
        Some(page)
    })
}

/// The page that a `#3` right after the fumen chooses, counted from 1. There may be no such page.
///
/// ```
/// use tetris_core::fumen::chosen_page;
///
/// assert_eq!(chosen_page("https://fumen.zui.jp/?v115@vhExRJxMJTJJTKJTLJ#3"), Some(3));
/// assert_eq!(chosen_page("v115@vhExRJxMJTJJTKJTLJ is my #3"), None);
/// ```
#[inline]
pub fn chosen_page(text: &str) -> Option<usize> {
    let (digits, after) = data(text).ok()?;
    let (_, number) = after.split(char::is_whitespace).next()?.split_once('#')?;
    let number = number.split(|sign: char| !sign.is_alphanumeric()).next()?;
    if number.is_empty() || !number.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    // The `#` belongs to this fumen only if its last page ends there.
    let mut reader = Reader::new(digits);
    while !reader.digits.as_slice().is_empty() {
        reader.next_page()?.ok()?;
    }
    Some(number.parse().unwrap_or(usize::MAX))
}

/// What follows the version mark, with a link's escapes undone: up to any `&` or `#`, and from there.
#[inline]
fn data(text: &str) -> Result<(Vec<u8>, String), DecodeError> {
    // A link that is passed inside another link is escaped twice.
    let text = comment::unescape(comment::unescape(text.as_bytes()).as_bytes());
    let marks = (0..text.len()).filter_map(|index| Mark::at(text.as_bytes(), index));
    let mark = marks.min_by_key(|mark| (mark.version != 115, !mark.has_letter));
    match mark.ok_or(DecodeError::NotFumen)? {
        Mark { version: 115, end, .. } => {
            let rest = &text[end..];
            let (data, after) = rest.split_at(rest.find(['&', '#']).unwrap_or(rest.len()));
            Ok((data.bytes().filter(|&byte| byte != b'?').collect(), after.into()))
        }
        Mark { version, .. } => Err(DecodeError::Version { version }),
    }
}

/// A version mark, such as `v115@`. Its letter only says which view the fumen editor opens.
struct Mark {
    version: u16,
    has_letter: bool,
    end: usize,
}

impl Mark {
    /// The mark whose number starts at `index`. Only `115@` counts without a letter.
    #[inline]
    fn at(text: &[u8], index: usize) -> Option<Self> {
        let (before, [a @ b'0'..=b'9', b @ b'0'..=b'9', c @ b'0'..=b'9', b'@', ..]) =
            text.split_at(index)
        else {
            return None;
        };
        let version = [a, b, c].iter().fold(0, |sum, &digit| sum * 10 + u16::from(digit - b'0'));
        let letter = before.last().filter(|byte| byte.is_ascii_alphanumeric());
        let counts = letter.map_or(version == 115, |letter| b"vmdVMD".contains(letter));
        counts.then_some(Self { version, has_letter: letter.is_some(), end: index + 4 })
    }
}

struct Reader {
    digits: alloc::vec::IntoIter<u8>,
    pages_read: usize,
    field: Field,
    /// How many more pages leave their field out, as unchanged.
    unchanged: u32,
    comment: String,
    quiz: Option<String>,
}

type Reading<T> = Result<T, &'static str>;

impl Reader {
    #[inline]
    fn new(digits: Vec<u8>) -> Self {
        Self {
            digits: digits.into_iter(),
            pages_read: 0,
            field: Field::EMPTY,
            unchanged: 0,
            comment: String::new(),
            quiz: None,
        }
    }

    #[inline]
    fn next_page(&mut self) -> Option<Result<Page, DecodeError>> {
        // White space between pages is a wrapped line if a page follows, and otherwise the end.
        let may_be_prose = self.pages_read > 0 && self.unchanged == 0 && self.is_at_white_space();
        self.pages_read += 1;
        match self.page() {
            Ok(page) => Some(Ok(page)),
            Err(_) if may_be_prose => None,
            Err(reason) => Some(Err(DecodeError::Damaged { page: self.pages_read, reason })),
        }
    }

    #[inline]
    fn is_at_white_space(&self) -> bool {
        self.digits.as_slice().first().is_some_and(u8::is_ascii_whitespace)
    }

    /// Whether a digit comes next, white space aside.
    #[inline]
    fn is_at_digit(&self) -> bool {
        let next = self.digits.as_slice().trim_ascii_start().first();
        next.is_some_and(|&byte| digits::value(byte.into()).is_some())
    }

    #[inline]
    fn number(&mut self, digits: u32) -> Reading<u32> {
        (0..digits).try_fold(0, |number, place| {
            let digit =
                self.digits.find(|byte| !byte.is_ascii_whitespace()).ok_or("it is cut short")?;
            let value =
                digits::value(digit.into()).ok_or("it has a character that is no fumen digit")?;
            Ok(number | value << (6 * place))
        })
    }

    #[inline]
    fn page(&mut self) -> Reading<Page> {
        match self.unchanged {
            0 => self.read_field()?,
            _ => self.unchanged -= 1,
        }
        let number = self.number(3)?;
        let (piece, flags) = (field::read_piece(number), number / field::FLAG_UNIT);
        if piece.is_some_and(|(_, cells)| !field::on_field(cells)) {
            return Err("its piece is off the board");
        }
        if flags & field::COMMENT != 0 {
            self.comment = self.read_comment()?;
            self.quiz = quiz::start(&self.comment);
        } else if let Some(quiz) = &self.quiz {
            self.comment = quiz::shown(quiz);
        }
        let locks = flags & field::NO_LOCK == 0;
        let page =
            Page { stack: self.field.to_stack(), piece, locks, comment: self.comment.clone() };
        if locks {
            self.field.lock(piece, flags);
            self.quiz =
                self.quiz.take().map(|quiz| quiz::after_lock(&quiz, piece.map(|(piece, _)| piece)));
        }
        Ok(page)
    }

    /// Runs of cells, each with what it adds to the previous field's codes, plus 8.
    #[inline]
    fn read_field(&mut self) -> Reading<()> {
        let mut start = 0;
        while start < CELLS {
            let run = self.number(2)? as usize;
            let (change, length) = ((run / CELLS) as u8, run % CELLS + 1);
            for code in
                self.field.0.get_mut(start..start + length).ok_or("its board has too many cells")?
            {
                let changed =
                    (*code + change).checked_sub(8).filter(|&code| code <= field::GARBAGE);
                *code = changed.ok_or("a cell has no such colour")?;
            }
            if (change, length) == (8, CELLS) {
                self.unchanged = self.number(1)?;
            }
            start += length;
        }
        Ok(())
    }

    #[inline]
    fn read_comment(&mut self) -> Reading<String> {
        let length = self.number(2)? as usize;
        let mut text = Vec::new();
        while text.len() < length {
            let four = self.number(5)?;
            text.extend(
                (0..4).map(|place| b' ' + (four / comment::BASE.pow(place) % comment::BASE) as u8),
            );
        }
        Ok(comment::unescape(&text[..length]))
    }
}
