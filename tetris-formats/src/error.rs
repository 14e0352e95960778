//! The error of every format.

use std::fmt;

/// Why a text cannot be read, or a value written. It may quote the text, so show it through
/// [`printable`](crate::text::printable).
///
/// ```
/// let error = tetris_formats::rules::parse("base = 'nes'\nwidht = 6").unwrap_err();
/// assert_eq!(error.line(), Some(2));
/// assert_eq!(error.message(), "unknown key `widht`; did you mean `width`?");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    line: Option<usize>,
    message: String,
    pub(crate) is_newer_version: bool,
}

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self::at(None, message)
    }

    pub(crate) fn at(line: impl Into<Option<usize>>, message: impl fmt::Display) -> Self {
        Self { line: line.into(), message: message.to_string(), is_newer_version: false }
    }

    /// The line to change, counted from 1, if one is at fault.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, without the line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Whether a save or a replay is from a later release, and so may not be damaged at all.
    pub fn is_newer_version(&self) -> bool {
        self.is_newer_version
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

/// Fails with the message unless the condition holds.
pub(crate) fn ensure(condition: bool, message: impl fmt::Display) -> Result<(), Error> {
    if condition { Ok(()) } else { Err(Error::new(message)) }
}
