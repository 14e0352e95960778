//! Ticks, and their relation to real time.

use core::time::Duration;

const NANOS: u128 = 1_000_000_000;

/// How many ticks make a second, as a fraction. Get one from
/// [`Rules::tick_rate`](crate::Rules::tick_rate).
///
/// ```
/// use core::time::Duration;
/// use tetris_core::Rules;
///
/// let second = Duration::from_secs(1);
/// assert_eq!(Rules::guideline().tick_rate().ticks(second), 1000);
/// assert_eq!(Rules::arcade().tick_rate().duration(60), second);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias("FPS", "frame rate"))]
pub struct TickRate {
    pub(crate) ticks: u32,
    pub(crate) seconds: u32,
}

impl TickRate {
    /// How long `ticks` last, rounded down to a nanosecond.
    pub fn duration(self, ticks: u64) -> Duration {
        let nanos = u128::from(ticks) * u128::from(self.seconds) * NANOS / u128::from(self.ticks);
        Duration::new(saturate(nanos / NANOS), (nanos % NANOS) as u32)
    }

    /// The fewest ticks that last at least `duration`.
    pub fn ticks(self, duration: Duration) -> u64 {
        let scaled = duration.as_nanos() * u128::from(self.ticks);
        saturate(scaled.div_ceil(u128::from(self.seconds) * NANOS))
    }

    /// How many whole seconds `ticks` last.
    pub(crate) fn whole_seconds(self, ticks: u64) -> u64 {
        saturate(u128::from(ticks) * u128::from(self.seconds) / u128::from(self.ticks))
    }

    /// [`TickRate::ticks`] for a button's short delay.
    #[inline]
    pub(crate) fn ticks_in_millis(self, millis: u16) -> u32 {
        (u64::from(millis) * u64::from(self.ticks)).div_ceil(u64::from(self.seconds) * 1000) as u32
    }
}

fn saturate(value: u128) -> u64 {
    value.try_into().unwrap_or(u64::MAX)
}

/// Turns real time into ticks and carries the remainder, so that the frame rate changes nothing.
///
/// ```
/// use core::time::Duration;
/// use tetris_core::{Clock, Rules};
///
/// let mut clock = Clock::new(Rules::nes().tick_rate());
/// let ticks: u64 = (0..1000).map(|_| clock.advance(Duration::from_millis(1))).sum();
/// assert_eq!(ticks, 60);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    rate: TickRate,
    remainder: u128,
}

impl Clock {
    /// A clock with no time on it.
    pub fn new(rate: TickRate) -> Self {
        Self { rate, remainder: 0 }
    }

    /// Adds real time, and returns the ticks that it completes.
    pub fn advance(&mut self, elapsed: Duration) -> u64 {
        let total = self.remainder + elapsed.as_nanos() * u128::from(self.rate.ticks);
        let tick = u128::from(self.rate.seconds) * NANOS;
        self.remainder = total % tick;
        saturate(total / tick)
    }
}
