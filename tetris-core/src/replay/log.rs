//! Timed inputs as compact text, the same in memory and in a file.
//!
//! Each is the ticks since the one before, left out if 0, and then a sign.

use alloc::string::String;
use core::fmt::Write;

use crate::action::Action;
use crate::game::Input;
use crate::piece::Piece;

// The signs of presses, releases and single actions are in the table of actions.
const STEP: u8 = b'.';
/// Followed by `rows,hole;`.
const GARBAGE: u8 = b'G';
/// Followed by the piece's letter.
const SUPPLY: u8 = b'+';

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Log {
    text: String,
    end: Cursor,
}

/// A place in a log, between inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub(crate) byte: usize,
    pub(crate) tick: u64,
    pub(crate) inputs: u64,
}

impl Log {
    pub(crate) fn new(tick: u64) -> Self {
        Self { text: String::new(), end: Cursor::new(tick) }
    }

    /// The log in `text`, or the byte at which it stops making sense.
    #[cfg(feature = "serde")]
    pub(crate) fn parse(tick: u64, text: String) -> Result<Self, usize> {
        let mut end = Cursor::new(tick);
        while end.byte < text.len() {
            let byte = end.byte;
            end.read(&text).ok_or(byte)?;
        }
        Ok(Self { text, end })
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn len(&self) -> u64 {
        self.end.inputs
    }

    /// An input that is earlier than the last is given the last one's tick.
    pub(crate) fn push(&mut self, tick: u64, input: Input) {
        // Writing to a `String` cannot fail.
        if tick > self.end.tick {
            _ = write!(self.text, "{}", tick - self.end.tick);
        }
        let sign = match input {
            Input::Press { action } => action.signs()[0],
            Input::Release { action } => action.signs()[1],
            Input::Act { action } => action.signs()[2],
            Input::Step => STEP,
            Input::Garbage { .. } => GARBAGE,
            Input::Supply { .. } => SUPPLY,
        };
        self.text.push(sign.into());
        match input {
            Input::Garbage { rows, hole } => _ = write!(self.text, "{rows},{hole};"),
            Input::Supply { piece } => self.text.push(piece.letter()),
            _ => {}
        }
        self.end =
            Cursor { byte: self.text.len(), tick: tick.max(self.end.tick), inputs: self.len() + 1 };
    }
}

impl Cursor {
    pub(crate) fn new(tick: u64) -> Self {
        Self { byte: 0, tick, inputs: 0 }
    }

    /// The next input and its tick, or `None` at the end of the text or at a mistake in it.
    pub(crate) fn read(&mut self, text: &str) -> Option<(u64, Input)> {
        let (ticks, sign) = self.number_and_sign(text)?;
        let input = match sign {
            STEP => Input::Step,
            GARBAGE => match (self.number_and_sign(text)?, self.number_and_sign(text)?) {
                ((rows, b','), (hole, b';')) => {
                    Input::garbage(rows.try_into().ok()?, hole.try_into().ok()?)
                }
                _ => return None,
            },
            SUPPLY => Input::supply(Piece::from_letter(self.next_byte(text)?.into())?),
            _ => Action::ALL.iter().find_map(|&action| {
                let place = action.signs().iter().position(|&known| known == sign)?;
                Some([Input::press, Input::release, Input::act][place](action))
            })?,
        };
        self.tick = self.tick.checked_add(ticks)?;
        self.inputs += 1;
        Some((self.tick, input))
    }

    fn number_and_sign(&mut self, text: &str) -> Option<(u64, u8)> {
        let mut number = 0u64;
        loop {
            match self.next_byte(text)? {
                digit @ b'0'..=b'9' => {
                    number = number.checked_mul(10)?.checked_add((digit - b'0').into())?
                }
                sign => return Some((number, sign)),
            }
        }
    }

    fn next_byte(&mut self, text: &str) -> Option<u8> {
        let byte = *text.as_bytes().get(self.byte)?;
        self.byte += 1;
        Some(byte)
    }
}
