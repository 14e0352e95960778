//! A name being typed.

use tetris_formats::text::{is_command, printable};

use super::commands::neighbour;
use crate::store::scores::{MAX_NAME, NO_NAME};

/// How much of the end of a long name is shown while it is typed.
const SHOWN: usize = 20;
/// What a gamepad can spell a name with.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ -.0123456789";

/// It starts by offering a name, which typing replaces.
pub(super) struct NameField {
    text: String,
    is_untouched: bool,
}

impl NameField {
    pub(super) fn offering(name: &str) -> Self {
        Self { text: name.into(), is_untouched: true }
    }

    pub(super) fn is_untouched(&self) -> bool {
        self.is_untouched
    }

    pub(super) fn type_in(&mut self, text: &str) {
        for character in text.chars().filter(|&character| !is_command(character)) {
            // A space here is a hard drop that came too late.
            if character == ' ' && (self.is_untouched || self.text.is_empty()) {
                continue;
            }
            if std::mem::take(&mut self.is_untouched) {
                self.text.clear();
            }
            if self.text.chars().count() < MAX_NAME {
                self.text.push(character);
            }
        }
    }

    pub(super) fn add_letter(&mut self) {
        self.type_in("A");
    }

    /// Changes the last letter to one of its neighbours. A name that is only offered makes way for a new one.
    pub(super) fn turn_letter(&mut self, by: isize) {
        match self.text.pop().filter(|_| !self.is_untouched) {
            Some(last) => {
                let last = u8::try_from(last.to_ascii_uppercase()).unwrap_or(b'A');
                self.text.push(neighbour(LETTERS, last, by).into());
            }
            None => self.add_letter(),
        }
    }

    pub(super) fn erase(&mut self) {
        self.text.pop();
        self.is_untouched = false;
    }

    /// The name to enter, which is never empty.
    pub(super) fn name(&self) -> String {
        if self.text.trim().is_empty() { NO_NAME.into() } else { self.text.clone() }
    }

    /// The end of the text, before the cursor.
    pub(super) fn shown(&self) -> String {
        let hidden = self.text.chars().count().saturating_sub(SHOWN);
        printable(&self.text.chars().skip(hidden).collect::<String>())
    }
}
