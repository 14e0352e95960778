//! What a player can do.

/// A way to turn a piece.
///
/// ```
/// use tetris_core::{Piece, Rules, Setup, Turn};
///
/// let mut game = Setup::new(Rules::guideline(), 1).queue(&[Piece::T]).start()?;
/// game.rotate(Turn::Ccw, |_event| {});
/// assert_eq!(game.active().unwrap().state(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
#[doc(alias = "rotation")]
pub enum Turn {
    /// Clockwise, to the next state.
    Cw,
    /// Counter-clockwise, to the previous state.
    Ccw,
    /// A half turn, of 180 degrees.
    #[doc(alias = "180")]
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

    pub(crate) const fn action(self) -> Action {
        match self {
            Self::Cw => Action::RotateCw,
            Self::Ccw => Action::RotateCcw,
            Self::Half => Action::Rotate180,
        }
    }
}

/// What an action does to the piece in play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    /// By -1 or 1 columns.
    Shift(i8),
    Turn(Turn),
    SoftDrop,
    HardDrop,
    Hold,
}

/// Makes [`Action`] and all that lists its variants, from one table.
macro_rules! actions {
    ($($(#[$doc:meta])* $name:ident: $effect:expr, $signs:literal;)*) => {
        /// Something a player does, or the button that does it. One that the rules lack does nothing.
        ///
        /// ```
        /// use tetris_core::{Action, Game, Rules};
        ///
        /// let mut game = Game::new(Rules::guideline(), 1);
        /// assert!(game.input(Action::HardDrop, |_event| {}));
        /// assert!(!Rules::nes().allows(Action::HardDrop));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
        #[non_exhaustive]
        pub enum Action { $($(#[$doc])* $name,)* }

        impl Action {
            /// Every action. A later release may add to the end.
            pub const ALL: &'static [Self] = &[$(Self::$name),*];

            #[inline]
            pub(crate) const fn effect(self) -> Effect {
                // With a table, the caller branches once for each kind of effect, not for each action.
                const EFFECTS: &[Effect] = &[$($effect),*];
                EFFECTS[self as usize]
            }

            /// How a replay writes its press, its release, and the single action.
            #[cfg(feature = "alloc")]
            pub(crate) const fn signs(self) -> [u8; 3] {
                match self { $(Self::$name => *$signs,)* }
            }
        }
    };
}

// Stored forms and checksums number the actions in this order, so a new one goes at the end.
actions! {
    /// Shift one column left.
    Left: Effect::Shift(-1), b"Ll<";
    /// Shift one column right.
    Right: Effect::Shift(1), b"Rr>";
    /// Turn clockwise.
    RotateCw: Effect::Turn(Turn::Cw), b"Cc)";
    /// Turn counter-clockwise.
    RotateCcw: Effect::Turn(Turn::Ccw), b"Ww(";
    /// Make a half turn.
    Rotate180: Effect::Turn(Turn::Half), b"Ff%";
    /// Move down one row.
    SoftDrop: Effect::SoftDrop, b"Ddv";
    /// Fall all the way.
    HardDrop: Effect::HardDrop, b"Hh!";
    /// Swap the piece with the one in hold.
    Hold: Effect::Hold, b"Xx=";
}

/// A set of buttons, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ActionSet(u32);

const _: () = assert!(Action::ALL.len() <= u32::BITS as usize);

impl ActionSet {
    #[inline]
    pub(crate) fn of(actions: impl IntoIterator<Item = Action>) -> Self {
        Self(actions.into_iter().fold(0, |set, action| set | 1 << action as u32))
    }

    #[inline]
    pub(crate) fn has(self, action: Action) -> bool {
        self.0 >> action as u32 & 1 == 1
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn set(&mut self, action: Action, present: bool) {
        self.0 = self.0 & !(1 << action as u32) | u32::from(present) << action as u32;
    }

    #[inline]
    pub(crate) fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The first of `actions` that is in the set.
    #[inline]
    pub(crate) fn first_of(self, actions: &[Action]) -> Option<Action> {
        actions.iter().copied().find(|&action| self.has(action))
    }

    pub(crate) fn checksum_word(self) -> u64 {
        self.0.into()
    }
}

#[cfg(feature = "serde")]
impl ActionSet {
    pub(crate) fn store(self) -> alloc::vec::Vec<Action> {
        Action::ALL.iter().copied().filter(|&action| self.has(action)).collect()
    }
}
