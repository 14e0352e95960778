//! How strongly gravity pulls at one moment of a game.

use super::timers::NEVER;
use crate::rules::timing::Speed;
use crate::rules::{Locking, Rules};

/// It follows from the rules, the level and the time, so it is in no checksum or stored form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gravity {
    pub(crate) speed: Speed,
    /// What each tick adds towards the next row: the speed's own step, or 0 in a game with no gravity.
    pub(crate) pull: u64,
    /// See [`Rules::stall_limit`].
    pub(crate) stall_limit: u64,
}

impl Gravity {
    #[inline]
    pub(crate) fn new(rules: &Rules, level: u32, tick: u64, is_off: bool) -> Self {
        let of_level = rules.speed_at(level);
        if is_off {
            return Self { speed: of_level, pull: 0, stall_limit: NEVER };
        }
        let speed = rules.grown_speed(of_level, tick);
        Self { speed, pull: speed.per_tick, stall_limit: rules.stall_limit(of_level) }
    }

    /// Whether time never moves or locks a piece in this game.
    #[inline]
    pub(crate) fn is_off(&self) -> bool {
        self.pull == 0
    }

    /// Whether a piece on the ground waits for a lock delay, and not for gravity's next step.
    #[inline]
    pub(crate) fn has_lock_delay(&self, rules: &Rules) -> bool {
        rules.locking() != Locking::Gravity && !self.is_off()
    }
}
