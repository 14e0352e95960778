//! What a game is played for.

use crate::checksum::Checksum;

/// What ends a game, besides topping out.
///
/// ```
/// use tetris_core::{Mode, Rules, Setup};
///
/// let game = Setup::new(Rules::guideline(), 1).mode(Mode::DIG).start()?;
/// assert_eq!((game.board().stack_height(), game.lines_left()), (10, Some(18)));
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// No goal and no time limit.
    #[default]
    Endless,
    /// A race to clear a number of rows. It ends on the lock that reaches the goal.
    #[non_exhaustive]
    #[doc(alias = "40L")]
    Sprint {
        /// The goal.
        lines: u32,
    },
    /// Played for points against the clock. It ends when the time is up.
    #[non_exhaustive]
    Ultra {
        /// The limit.
        seconds: u32,
    },
    /// Played for points. Like a sprint, it ends on the lock that reaches a number of rows.
    #[non_exhaustive]
    Marathon {
        /// The goal.
        lines: u32,
    },
    /// A race to clear a number of garbage rows. It ends on the lock that destroys the last.
    ///
    /// The game starts with ten of them, or half the visible height if that is less. After each
    /// lock with no clear, more rise to make up that number, until all have risen.
    #[non_exhaustive]
    #[doc(alias = "cheese")]
    Dig {
        /// The goal.
        lines: u32,
    },
    /// No goal and no time limit, and time never moves or locks a piece, as under [`no_gravity`](crate::Rules::no_gravity).
    Zen,
}

impl Mode {
    /// The usual sprint, of 40 rows.
    pub const SPRINT: Self = Self::sprint(40);
    /// The usual ultra, of two minutes.
    pub const ULTRA: Self = Self::ultra(120);
    /// The usual marathon, of 150 rows.
    pub const MARATHON: Self = Self::marathon(150);
    /// The usual dig, of 18 garbage rows.
    pub const DIG: Self = Self::dig(18);

    /// A marathon of any length above 0.
    pub const fn marathon(lines: u32) -> Self {
        Self::Marathon { lines }
    }

    /// A dig of any length above 0.
    pub const fn dig(lines: u32) -> Self {
        Self::Dig { lines }
    }

    /// A sprint of any length above 0.
    pub const fn sprint(lines: u32) -> Self {
        Self::Sprint { lines }
    }

    /// An ultra of any length above 0.
    pub const fn ultra(seconds: u32) -> Self {
        Self::Ultra { seconds }
    }

    /// `endless`, `sprint`, `ultra`, `marathon`, `dig` or `zen`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Endless => "endless",
            Self::Sprint { .. } => "sprint",
            Self::Ultra { .. } => "ultra",
            Self::Marathon { .. } => "marathon",
            Self::Dig { .. } => "dig",
            Self::Zen => "zen",
        }
    }

    /// The goal of a sprint, marathon or dig.
    #[inline]
    pub const fn lines(self) -> Option<u32> {
        match self {
            Self::Sprint { lines } | Self::Marathon { lines } | Self::Dig { lines } => Some(lines),
            Self::Endless | Self::Ultra { .. } | Self::Zen => None,
        }
    }

    /// The time that ends it, if any does.
    #[inline]
    pub(super) fn seconds(self) -> Option<u32> {
        match self {
            Self::Ultra { seconds } => Some(seconds),
            Self::Endless
            | Self::Sprint { .. }
            | Self::Marathon { .. }
            | Self::Dig { .. }
            | Self::Zen => None,
        }
    }

    pub(super) fn add_to(self, sum: &mut Checksum) {
        sum.add(match self {
            Self::Endless => [0, 0],
            Self::Sprint { lines } => [1, lines.into()],
            Self::Ultra { seconds } => [2, seconds.into()],
            Self::Marathon { lines } => [3, lines.into()],
            Self::Dig { lines } => [4, lines.into()],
            Self::Zen => [5, 0],
        });
    }
}

#[cfg(feature = "serde")]
mod stored {
    use super::Mode;
    use crate::game::stored_form::ModeForm;

    impl Mode {
        pub(crate) fn store(&self) -> ModeForm {
            match *self {
                Self::Endless => ModeForm::Endless,
                Self::Sprint { lines } => ModeForm::Sprint(lines),
                Self::Ultra { seconds } => ModeForm::Ultra(seconds),
                Self::Marathon { lines } => ModeForm::Marathon(lines),
                Self::Dig { lines } => ModeForm::Dig(lines),
                Self::Zen => ModeForm::Zen,
            }
        }

        pub(crate) fn restore(form: ModeForm) -> Result<Self, alloc::string::String> {
            Ok(match form {
                ModeForm::Endless => Self::Endless,
                ModeForm::Sprint(lines) => Self::Sprint { lines },
                ModeForm::Ultra(seconds) => Self::Ultra { seconds },
                ModeForm::Marathon(lines) => Self::Marathon { lines },
                ModeForm::Dig(lines) => Self::Dig { lines },
                ModeForm::Zen => Self::Zen,
            })
        }
    }

    crate::forms::versioned::stored_as!(Mode, ModeForm);
}
