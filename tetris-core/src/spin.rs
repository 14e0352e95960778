//! Spins.

use core::fmt;

/// What kind of spin a lock is, from least to most. Only a T spins, unless the rules have
/// [`all_spins`](crate::Rules::all_spins).
///
/// ```
/// use tetris_core::{Piece, Rules, Setup, Spin};
///
/// let stack = "GG........\nG...GGGGGG\nGG.GGGGGGG".parse()?;
/// let game = Setup::new(Rules::guideline(), 1).stack(stack).queue(&[Piece::T]).start()?;
/// let best = game.position().placements(game.rules()).iter().map(|place| place.spin()).max();
/// assert_eq!(best, Some(Spin::Full));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
#[doc(alias("T-spin", "tspin", "twist"))]
pub enum Spin {
    /// No spin.
    #[default]
    None,
    /// A mini spin.
    Mini,
    /// A full T-spin.
    Full,
}

impl fmt::Display for Spin {
    /// Writes `none`, `mini` or `full`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "none",
            Self::Mini => "mini",
            Self::Full => "full",
        })
    }
}
