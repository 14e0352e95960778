//! The two sides of a match, and who won.

/// One of a [`Match`](crate::Match)'s two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Player {
    /// The first.
    One,
    /// The second.
    Two,
}

impl Player {
    /// Both, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// 0 or 1.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The opponent.
    #[must_use]
    pub const fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }
}

/// How a [`Match`](crate::Match) ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub(super) winner: Option<Player>,
}

impl Outcome {
    /// Who won, or `None` for a draw.
    pub fn winner(self) -> Option<Player> {
        self.winner
    }
}
