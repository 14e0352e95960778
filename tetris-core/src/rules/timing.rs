//! How long things take under a set of rules.

use core::time::Duration;

use super::declarations::Rules;
use super::options::Locking;

/// How fast a piece falls, as a fraction: each tick it gains `per_tick`, and a row takes `per_row`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Speed {
    pub(crate) per_tick: u64,
    pub(crate) per_row: u64,
}

impl Speed {
    /// For a piece that has come this far towards its next row.
    #[inline]
    pub(crate) fn ticks_to_next_row(self, fallen: u64) -> u64 {
        self.per_row.saturating_sub(fallen).div_ceil(self.per_tick)
    }
}

impl Rules {
    #[inline]
    pub(crate) fn speed_at(&self, level: u32) -> Speed {
        if let Some(first) = self.speeds().first() {
            let [_, speed] =
                *self.speeds().iter().rfind(|[from, _]| u32::from(*from) <= level).unwrap_or(first);
            return Speed { per_tick: speed.into(), per_row: 256 };
        }
        let index = level.saturating_sub(self.lowest_level().into());
        // The table is in thousandths of a tick. Instant gravity becomes a thousand rows a tick.
        Speed { per_tick: 1000, per_row: self.falling.gravity.get(index as usize).max(1).into() }
    }

    /// A level's speed, with what `gravity_growth` has added to it by this tick.
    #[inline]
    pub(crate) fn grown_speed(&self, speed: Speed, tick: u64) -> Speed {
        let (thousandths, rate) = (self.growth_by(self.gravity_growth(), tick), self.tick_rate());
        if thousandths == 0 {
            return speed;
        }
        // From thousandths of a row a second to the speed's own units a tick, to the nearest.
        let gain = u128::from(thousandths) * u128::from(speed.per_row) * u128::from(rate.seconds);
        let gain = (gain + 500 * u128::from(rate.ticks)) / (1000 * u128::from(rate.ticks));
        // No board is a hundred rows high, so more would change nothing.
        Speed {
            per_tick: speed.per_tick + gain.min(100 * u128::from(speed.per_row)) as u64,
            ..speed
        }
    }

    /// The first tick after this one on which gravity grows.
    #[inline]
    pub(crate) fn next_growth(&self, tick: u64) -> Option<u64> {
        let [start, 1..=u16::MAX] = self.gravity_growth() else { return None };
        let second = self.tick_rate().whole_seconds(tick).max(start.into()).saturating_add(1);
        Some(self.tick_rate().ticks(Duration::from_secs(second))).filter(|&next| next > tick)
    }

    /// What `attack_growth` has added to attack's multiplier by this tick, in thousandths.
    #[inline]
    pub(crate) fn attack_boost(&self, tick: u64) -> u16 {
        self.growth_by(self.attack_growth(), tick).try_into().unwrap_or(u16::MAX)
    }

    #[inline]
    fn growth_by(&self, [start, step]: [u16; 2], tick: u64) -> u32 {
        if step == 0 {
            return 0;
        }
        let seconds = self.tick_rate().whole_seconds(tick).saturating_sub(start.into());
        seconds.saturating_mul(step.into()).try_into().unwrap_or(u32::MAX)
    }

    /// How many ticks a piece may go without getting lower before it is dropped and locked.
    ///
    /// A player who kicks the piece off the ground before every tick never lets its lock delay run.
    /// This limit ends that. It allows each reset a whole lock delay and a fall of four rows. It counts
    /// at least the usual 15 resets, so that it never cuts in on ordinary play under rules with fewer.
    #[inline]
    pub(crate) fn stall_limit(&self, speed: Speed) -> u64 {
        let delay = match self.locking() {
            Locking::Gravity => 0,
            Locking::Delay | Locking::Step => self.lock_delay(),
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
