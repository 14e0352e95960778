//! What a game is played for.

use crate::checksum::Checksum;

/// What ends a game, besides topping out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Nothing.
    #[default]
    Endless,
    /// The lock that reaches a number of rows.
    #[non_exhaustive]
    Sprint {
        /// The goal.
        lines: u32,
    },
    /// The first tick that reaches a time.
    #[non_exhaustive]
    Ultra {
        /// The limit.
        seconds: u32,
    },
}

impl Mode {
    /// The usual sprint, of 40 rows.
    pub const SPRINT: Self = Self::sprint(40);
    /// The usual ultra, of two minutes.
    pub const ULTRA: Self = Self::ultra(120);

    /// A sprint of any length above 0.
    pub const fn sprint(lines: u32) -> Self {
        Self::Sprint { lines }
    }

    /// An ultra of any length above 0.
    pub const fn ultra(seconds: u32) -> Self {
        Self::Ultra { seconds }
    }

    /// `endless`, `sprint` or `ultra`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Endless => "endless",
            Self::Sprint { .. } => "sprint",
            Self::Ultra { .. } => "ultra",
        }
    }

    /// The rows that end it, if any do.
    #[inline]
    pub(super) fn lines(self) -> Option<u32> {
        match self {
            Self::Sprint { lines } => Some(lines),
            Self::Endless | Self::Ultra { .. } => None,
        }
    }

    /// The time that ends it, if any does.
    #[inline]
    pub(super) fn seconds(self) -> Option<u32> {
        match self {
            Self::Ultra { seconds } => Some(seconds),
            Self::Endless | Self::Sprint { .. } => None,
        }
    }

    pub(super) fn add_to(self, sum: &mut Checksum) {
        sum.add(match self {
            Self::Endless => [0, 0],
            Self::Sprint { lines } => [1, lines.into()],
            Self::Ultra { seconds } => [2, seconds.into()],
        });
    }
}

#[cfg(feature = "serde")]
mod stored {
    use super::Mode;
    use crate::game::form::ModeForm;

    impl Mode {
        pub(crate) fn store(&self) -> ModeForm {
            match *self {
                Self::Endless => ModeForm::Endless,
                Self::Sprint { lines } => ModeForm::Sprint(lines),
                Self::Ultra { seconds } => ModeForm::Ultra(seconds),
            }
        }

        pub(crate) fn restore(form: ModeForm) -> Self {
            match form {
                ModeForm::Endless => Self::Endless,
                ModeForm::Sprint(lines) => Self::Sprint { lines },
                ModeForm::Ultra(seconds) => Self::Ultra { seconds },
            }
        }
    }
}
