//! The wait between one piece and the next.

use super::timer::{Activity, NEVER, Timer};
use crate::checksum::Checksum;
use crate::rules::Rules;

/// The ticks until the next piece enters. It is 0 unless the game is waiting for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EntryDelay(u32);

impl Timer for EntryDelay {
    #[inline(always)]
    fn count(&mut self, _rules: &Rules, activity: Activity, ticks: u64) {
        if activity == Activity::Waiting {
            self.0 -= ticks as u32;
        }
    }

    #[inline(always)]
    fn ticks_left(&self, _rules: &Rules, activity: Activity) -> u64 {
        if activity == Activity::Waiting { self.0.into() } else { NEVER }
    }
}

impl EntryDelay {
    pub(super) const NONE: Self = Self(0);

    #[inline]
    pub(crate) fn new(ticks: u32) -> Self {
        Self(ticks)
    }

    #[inline]
    pub(crate) fn ticks(self) -> u32 {
        self.0
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let Self(ticks) = *self;
        sum.add([ticks.into()]);
    }
}
