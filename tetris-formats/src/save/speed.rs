//! How many pieces a second a bot plays.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A bot's speed. It converts from hundredths of a piece a second, and parses from text such as `1.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u16")]
pub struct Speed(pub(super) u16);

const BOUNDS: &str = "a bot's speed is from 0.1 to 20 pieces a second, such as 1.5";

impl Speed {
    /// The speeds that the menu offers.
    #[doc(hidden)]
    pub fn offered() -> Vec<Self> {
        let slow = (25..300).step_by(25);
        slow.chain((300..=600).step_by(50)).chain([800, 1000]).map(Self).collect()
    }

    /// The time for one piece.
    pub fn period(self) -> Duration {
        Duration::from_secs(100) / self.0.into()
    }
}

impl TryFrom<u16> for Speed {
    type Error = &'static str;

    fn try_from(hundredths: u16) -> Result<Self, Self::Error> {
        (10..=2000).contains(&hundredths).then_some(Self(hundredths)).ok_or(BOUNDS)
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    /// A decimal comma is read as a point.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let pieces: f64 = text.trim().replace(',', ".").parse().map_err(|_| BOUNDS)?;
        Self::try_from((pieces * 100.0).round() as u16)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f64::from(self.0) / 100.0).fmt(f)
    }
}
