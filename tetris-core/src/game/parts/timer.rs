//! The trait that the piece's timers share.

use crate::rules::Rules;

/// What the piece is doing. It decides which timers run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    /// There is no piece: the next has yet to enter.
    Waiting,
    /// Gravity acts on it.
    Falling,
    /// A held soft drop lowers it, in place of gravity.
    SoftDropping,
    /// It is on the ground, and its lock delay runs.
    Resting,
}

/// No deadline.
pub(crate) const NEVER: u64 = u64::MAX;

/// Something that counts ticks towards a deadline. The game acts when the deadline comes.
pub(crate) trait Timer {
    /// Counts ticks. They never go past any timer's deadline.
    fn count(&mut self, rules: &Rules, activity: Activity, ticks: u64);

    /// The ticks until its deadline, if the activity goes on.
    fn ticks_left(&self, rules: &Rules, activity: Activity) -> u64;

    #[inline(always)]
    fn is_due(&self, rules: &Rules, activity: Activity) -> bool {
        self.ticks_left(rules, activity) == 0
    }
}
