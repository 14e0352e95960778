//! How long things take under a set of rules.

use super::{Locking, Rules};

/// Gravity counts in thousandths of a tick.
pub(crate) const TICK: u64 = 1000;

impl Rules {
    /// Thousandths of a tick a row. Instant gravity is 1: a thousand rows a tick.
    #[inline]
    pub(crate) fn gravity_period(&self, level: u32) -> u64 {
        let index = level.saturating_sub(self.lowest_level.into());
        self.gravity.get(index as usize).max(1).into()
    }

    /// How many ticks a piece may go without getting lower before it is dropped and locked.
    ///
    /// A piece that is grounded only between ticks never runs its lock timer, so the resets alone
    /// cannot bound its stay. This allows each reset a full lock delay and a fall of four rows.
    #[inline]
    pub(crate) fn stall_limit(&self, period: u64) -> u64 {
        let delay = if self.locking == Locking::Delay { self.lock_delay } else { 0 };
        (u64::from(self.lock_resets.max(15)) + 1) * (u64::from(delay) + 4 * period.div_ceil(TICK))
    }

    /// The ticks from a lock on `tick`, with the origin in row `y`, until the next piece enters.
    #[inline]
    pub(crate) fn delay_after_lock(&self, tick: u64, y: impl FnOnce() -> i8, cleared: bool) -> u32 {
        let y = if self.entry_delay.len() > 1 { y().max(0) as usize } else { 0 };
        let entry = u32::from(self.entry_delay.get(y));
        if !cleared || self.clear_delay == 0 {
            return entry;
        }
        let beat = u64::from(self.clear_alignment);
        let to_beat = (beat - (tick % beat + u64::from(entry)) % beat) % beat;
        entry + u32::from(self.clear_delay) + to_beat as u32
    }
}
