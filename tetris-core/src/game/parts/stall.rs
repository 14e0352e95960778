//! The backstop that locks a piece which never gets lower. See `Rules::stall_limit`.

use super::timer::{Activity, NEVER, Timer};
use crate::checksum::Checksum;
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stall {
    /// Ticks since the piece last reached a new lowest row.
    ticks: u64,
    /// It follows from the rules and the level.
    limit: u64,
}

impl Timer for Stall {
    #[inline(always)]
    fn count(&mut self, _rules: &Rules, activity: Activity, ticks: u64) {
        if runs(activity) {
            self.ticks += ticks;
        }
    }

    #[inline(always)]
    fn ticks_left(&self, _rules: &Rules, activity: Activity) -> u64 {
        if runs(activity) { self.limit.saturating_sub(self.ticks) } else { NEVER }
    }
}

#[inline(always)]
fn runs(activity: Activity) -> bool {
    match activity {
        Activity::Falling | Activity::SoftDropping | Activity::Resting => true,
        Activity::Waiting => false,
    }
}

impl Stall {
    #[inline]
    pub(super) fn new(limit: u64) -> Self {
        Self { ticks: 0, limit }
    }

    #[inline(always)]
    pub(super) fn restart_if(&mut self, restart: bool) {
        self.ticks = core::hint::select_unpredictable(restart, 0, self.ticks);
    }

    pub(crate) fn ticks_and_limit(&self) -> (u64, u64) {
        (self.ticks, self.limit)
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let Self { ticks, limit: _ } = *self;
        sum.add([ticks]);
    }
}

#[cfg(feature = "serde")]
impl Stall {
    pub(crate) fn store(&self) -> u64 {
        let Self { ticks, limit: _ } = *self;
        ticks
    }

    pub(crate) fn restore(
        &mut self,
        ticks: u64,
        game_ticks: u64,
    ) -> Result<(), alloc::string::String> {
        self.ticks = ticks;
        // A push can bring the timer up to its limit. The piece then locks on the next frame.
        crate::forms::impossible::possible(
            ticks <= self.limit && (self.limit < NEVER || ticks <= game_ticks),
            "stall timer",
        )
    }
}
