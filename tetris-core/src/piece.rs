//! The seven pieces.

use core::fmt;

/// One of the seven pieces. Its shape is set by the [`Rules`](crate::Rules).
///
/// ```
/// use tetris_core::Piece;
///
/// assert_eq!(Piece::from_letter('t'), Some(Piece::T));
/// assert_eq!(Piece::T.letter(), 'T');
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias("tetromino", "tetrimino"))]
pub enum Piece {
    /// The straight piece.
    I,
    /// The mirror image of L.
    J,
    /// Three in a row, and one more beside an end.
    L,
    /// The square.
    O,
    /// The mirror image of Z.
    S,
    /// Three in a row, and one more beside the middle.
    T,
    /// Two pairs, the upper one further left.
    Z,
}

impl Piece {
    /// Every piece, in alphabetical order.
    pub const ALL: [Self; 7] = [Self::I, Self::J, Self::L, Self::O, Self::S, Self::T, Self::Z];

    /// Its place in [`Piece::ALL`], for tables of colours or counts.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Its capital letter.
    pub const fn letter(self) -> char {
        b"IJLOSTZ"[self.index()] as char
    }

    /// The piece with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter().eq_ignore_ascii_case(&letter))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// Text is not one piece's letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParsePieceError;

impl fmt::Display for ParsePieceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a piece is one of I, J, L, O, S, T and Z")
    }
}

impl core::error::Error for ParsePieceError {}

impl core::str::FromStr for Piece {
    type Err = ParsePieceError;

    /// Reads one letter, in either case.
    fn from_str(text: &str) -> Result<Self, ParsePieceError> {
        text.trim().parse().ok().and_then(Self::from_letter).ok_or(ParsePieceError)
    }
}
