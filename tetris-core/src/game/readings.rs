//! The timers of the piece in play as plain numbers, for a search that runs them itself.

use super::state::Game;
use crate::rules::timing::Speed;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Readings {
    /// `None` in a game with no gravity.
    pub(crate) speed: Option<Speed>,
    /// How far the piece is towards its next row, in the units of `speed`.
    pub(crate) progress: u64,
    pub(crate) rested: u16,
    pub(crate) resets: u8,
    pub(crate) has_been_grounded: bool,
    pub(crate) lowest: i8,
    pub(crate) stalled: u64,
    pub(crate) stall_limit: u64,
    /// The last tick of the wait at the start of the game, or 0.
    pub(crate) waits_until: u64,
}

impl Game {
    /// Whether a button is held, or was pressed and has yet to be read.
    pub(crate) fn has_button_down(&self) -> bool {
        !self.buttons.held.is_empty() || self.buttons.sampler.has_tap()
    }

    pub(crate) fn readings(&self) -> Readings {
        let (gravity, lock_delay) = (&self.timers.gravity, &self.timers.lock_delay);
        let (rested, resets, lowest) = lock_delay.counts();
        let (stalled, stall_limit) = self.timers.stall.ticks_and_limit();
        let waits = self.buttons.sampler.is_in_start_wait();
        Readings {
            speed: (!gravity.is_off()).then(|| gravity.speed()),
            progress: gravity.progress(),
            rested,
            resets,
            has_been_grounded: lock_delay.has_been_grounded(),
            lowest,
            stalled,
            stall_limit,
            waits_until: if waits { self.rules.start_wait().into() } else { 0 },
        }
    }
}
