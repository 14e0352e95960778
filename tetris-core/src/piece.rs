//! The seven pieces, and what a player can do with one.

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

/// A way to turn a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Turn {
    /// Clockwise, to the next state.
    Cw,
    /// Counter-clockwise, to the previous state.
    Ccw,
    /// Two states on.
    Half,
}

impl Turn {
    pub(crate) const ALL: [Self; 3] = [Self::Cw, Self::Ccw, Self::Half];

    /// The state that follows `state` for a piece with 1, 2 or 4 states.
    #[inline]
    pub(crate) const fn next_state(self, state: u8, states: u8) -> u8 {
        let quarters = match self {
            Self::Cw => 1,
            Self::Half => 2,
            Self::Ccw => 3,
        };
        (state + quarters) & (states - 1)
    }

    #[inline]
    pub(crate) fn of(action: Action) -> Option<Self> {
        Self::ALL.get((action as usize).wrapping_sub(Action::RotateCw as usize)).copied()
    }

    pub(crate) const fn action(self) -> Action {
        match self {
            Self::Cw => Action::RotateCw,
            Self::Ccw => Action::RotateCcw,
            Self::Half => Action::Rotate180,
        }
    }
}

/// Something a player does, or the button that does it. One that the rules lack does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Action {
    /// Shift one column left.
    Left,
    /// Shift one column right.
    Right,
    /// Turn clockwise.
    RotateCw,
    /// Turn counter-clockwise.
    RotateCcw,
    /// Make a half turn.
    Rotate180,
    /// Move down one row.
    SoftDrop,
    /// Fall all the way.
    HardDrop,
    /// Swap the piece with the one in hold.
    Hold,
}

impl Action {
    /// Every action. A later release may add to the end.
    pub const ALL: &'static [Self] = &[
        Self::Left,
        Self::Right,
        Self::RotateCw,
        Self::RotateCcw,
        Self::Rotate180,
        Self::SoftDrop,
        Self::HardDrop,
        Self::Hold,
    ];
}

/// What kind of T-spin a lock is, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Spin {
    /// No T-spin.
    #[default]
    None,
    /// A mini T-spin.
    Mini,
    /// A full T-spin.
    Full,
}

impl fmt::Display for Spin {
    /// Writes `none`, `mini` or `full`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["none", "mini", "full"][*self as usize])
    }
}
