//! The arcade's grades.

use core::fmt;

/// A grade, under rules that have [them](crate::Rules::grades). From worst to best they are 9 down to
/// 1, S1 to S9, and GM; they display so, and a better one is greater.
///
/// ```
/// use tetris_core::{Game, Rules};
///
/// assert_eq!(Game::new(Rules::arcade(), 1).grade().unwrap().to_string(), "9");
/// assert_eq!(Game::new(Rules::guideline(), 1).grade(), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grade(pub(crate) u8);

const NAMES: [&str; 19] = [
    "9", "8", "7", "6", "5", "4", "3", "2", "1", "S1", "S2", "S3", "S4", "S5", "S6", "S7", "S8",
    "S9", "GM",
];

impl Grade {
    /// Grand Master, the best.
    pub const GM: Self = Self(18);
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[usize::from(self.0)])
    }
}

impl fmt::Debug for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grade {self}")
    }
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::string::String;

    use super::{Grade, NAMES};

    crate::forms::versioned::stored_as!(Grade, String);

    impl Grade {
        fn store(&self) -> String {
            NAMES[usize::from(self.0)].into()
        }

        fn restore(name: String) -> Result<Self, &'static str> {
            NAMES
                .iter()
                .position(|&known| known == name)
                .map(|index| Self(index as u8))
                .ok_or("there is no such grade")
        }
    }
}
