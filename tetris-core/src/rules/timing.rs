//! How long things take under a set of rules.

use super::declarations::Rules;
use super::options::Locking;

/// How fast a piece falls, as a fraction: each tick it gains `per_tick`, and a row takes `per_row`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Speed {
    pub(crate) per_tick: u64,
    pub(crate) per_row: u64,
}

impl Rules {
    #[inline]
    pub(crate) fn speed_at(&self, level: u32) -> Speed {
        let index = level.saturating_sub(self.lowest_level().into());
        // The table is in thousandths of a tick. Instant gravity becomes a thousand rows a tick.
        Speed { per_tick: 1000, per_row: self.falling.gravity.get(index as usize).max(1).into() }
    }

    /// How many ticks a piece may go without getting lower before it is dropped and locked.
    ///
    /// A player who kicks the piece off the ground before every tick never lets its lock delay run.
    /// This limit ends that. It allows each reset a whole lock delay and a fall of four rows.
    #[inline]
    pub(crate) fn stall_limit(&self, speed: Speed) -> u64 {
        let delay = match self.locking() {
            Locking::Gravity => 0,
            Locking::Delay => self.lock_delay(),
        };
        let ticks_a_row = speed.per_row.div_ceil(speed.per_tick);
        (u64::from(self.lock_resets().max(15)) + 1) * (u64::from(delay) + 4 * ticks_a_row)
    }

    /// The ticks from a lock on `tick`, with the origin in row `y`, until the next piece enters.
    #[inline]
    pub(crate) fn delay_after_lock(&self, tick: u64, y: impl FnOnce() -> i8, cleared: bool) -> u32 {
        let delays = &self.falling.entry_delay;
        let entry = u32::from(delays.get(if delays.len() > 1 { y().max(0) as usize } else { 0 }));
        if !cleared || self.clear_delay() == 0 {
            return entry;
        }
        let beat = u64::from(self.clear_alignment());
        let to_beat = (beat - (tick % beat + u64::from(entry)) % beat) % beat;
        entry + u32::from(self.clear_delay()) + to_beat as u32
    }
}
