//! The error of a file that someone typed.

/// A fault in a file that someone typed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", .line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct Mistake {
    pub line: Option<usize>,
    pub cause: String,
}
