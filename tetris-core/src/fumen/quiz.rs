//! Quizzes: a comment such as `#Q=[hold](current)queue;what follows`, which each lock uses up.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::piece::Piece;

/// Hold and current are one letter or none.
struct Quiz<'a> {
    hold: &'a str,
    current: &'a str,
    rest: &'a str,
}

const EXHAUSTED: &str = "#Q=[]();";

/// Splits off the first character if it is a piece's letter.
#[inline]
fn letter(text: &str) -> (&str, &str) {
    text.split_at(text.chars().next().and_then(Piece::from_letter).map_or(0, |_| 1))
}

impl<'a> Quiz<'a> {
    #[inline]
    fn parse(text: &'a str) -> Option<Self> {
        let (hold, text) = letter(text.strip_prefix("#Q=[")?);
        let (current, text) = letter(text.strip_prefix("](")?);
        Some(Self { hold, current, rest: text.strip_prefix(')')? })
    }

    /// The quiz once a piece is used, if it offers that piece.
    #[inline]
    fn without(&self, used: &str) -> Option<String> {
        let (next, later) = letter(self.rest);
        if used == self.current {
            return Some(written(self.hold, self.rest));
        }
        if used == self.hold {
            return Some(written(self.current, self.rest));
        }
        let hold = [self.hold, self.current].concat();
        (used == next && hold.len() <= 1 && !later.starts_with(';')).then(|| written(&hold, later))
    }
}

/// The quiz with the first of `queue` in play.
#[inline]
fn written(hold: &str, queue: &str) -> String {
    let (current, rest) = letter(queue);
    format!("#Q=[{hold}]({current}){rest}")
}

/// The quiz that a comment starts, if it does.
#[inline]
pub(super) fn start(comment: &str) -> Option<String> {
    let text: String = comment.split_whitespace().collect();
    (comment.starts_with("#Q=") && Quiz::parse(&text).is_some()).then_some(text)
}

/// The comment that a page shows: the held piece comes out last, and then what follows the quiz.
#[inline]
pub(super) fn shown(text: &str) -> String {
    let text = text.strip_prefix(EXHAUSTED).unwrap_or(text);
    match Quiz::parse(text) {
        Some(Quiz { hold: "", current: "", rest }) if letter(rest).0.is_empty() => {
            rest.trim_start_matches(';').into()
        }
        Some(Quiz { hold, current: "", rest }) => written("", &[hold, rest].concat()),
        _ => text.into(),
    }
}

/// The quiz after a page that locks. A piece that it does not offer uses nothing up.
#[inline]
pub(super) fn after_lock(text: &str, piece: Option<Piece>) -> String {
    let quiz = Quiz::parse(text.strip_prefix(EXHAUSTED).unwrap_or(text));
    let next = piece
        .zip(quiz)
        .and_then(|(piece, quiz)| quiz.without(piece.letter().encode_utf8(&mut [0; 4])));
    next.unwrap_or_else(|| shown(text))
}

/// The hold and the queue of the quiz that a comment starts, once `used` is played.
#[inline]
pub(super) fn pieces_left(
    comment: &str,
    used: Option<Piece>,
) -> Option<(Option<Piece>, Vec<Piece>)> {
    let text = start(comment)?;
    let text = if used.is_some() { after_lock(&text, used) } else { text };
    let Quiz { hold, current, rest } = Quiz::parse(&text)?;
    let queue = current.chars().chain(rest.chars().take_while(|&sign| sign != ';'));
    let queue = queue.map(Piece::from_letter).collect::<Option<_>>()?;
    Some((hold.chars().find_map(Piece::from_letter), queue))
}
