//! The game's count of ticks, and its time limit.

use core::time::Duration;

use crate::checksum::Checksum;
use crate::game::mode::Mode;
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Time {
    tick: u64,
    /// The tick on which time is up. It follows from the rules and the mode.
    last_tick: u64,
}

impl Time {
    #[inline]
    pub(crate) fn new(rules: &Rules, mode: Mode) -> Self {
        let limit = mode
            .seconds()
            .map(|seconds| rules.tick_rate().ticks(Duration::from_secs(seconds.into())));
        Self { tick: 0, last_tick: limit.unwrap_or(u64::MAX) }
    }

    #[inline(always)]
    pub(crate) fn tick(&self) -> u64 {
        self.tick
    }

    #[inline(always)]
    pub(crate) fn count(&mut self, ticks: u64) {
        self.tick += ticks;
    }

    #[inline(always)]
    pub(crate) fn ticks_left(&self) -> u64 {
        self.last_tick - self.tick
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let Self { tick, last_tick: _ } = *self;
        sum.add([tick]);
    }
}

#[cfg(feature = "serde")]
impl Time {
    pub(crate) fn store(&self) -> u64 {
        let Self { tick, last_tick: _ } = *self;
        tick
    }

    pub(crate) fn restore(
        &mut self,
        tick: u64,
        is_over: bool,
    ) -> Result<(), alloc::string::String> {
        self.tick = tick;
        crate::forms::impossible::possible(is_over || tick < self.last_tick, "tick")
    }
}
