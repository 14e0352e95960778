//! How long a piece may rest before it locks.

use super::timer::{Activity, NEVER, Timer};
use crate::checksum::Checksum;
use crate::gauge::Gauge;
use crate::rules::Rules;

/// When the piece reaches a new lowest row, its timer and its count of resets go back to 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LockDelay {
    /// The ticks that it has rested since the last reset.
    rested: u16,
    /// How many shifts and turns have reset the delay.
    resets: u8,
    has_been_grounded: bool,
    /// The lowest row that the piece's lowest cell has reached.
    lowest: i8,
}

impl Timer for LockDelay {
    #[inline(always)]
    fn count(&mut self, _rules: &Rules, activity: Activity, ticks: u64) {
        if activity == Activity::Resting {
            self.rested = self.rested.saturating_add(ticks as u16);
        }
    }

    #[inline(always)]
    fn ticks_left(&self, rules: &Rules, activity: Activity) -> u64 {
        match activity {
            Activity::Resting if rules.lock_resets() > 0 && self.resets >= rules.lock_resets() => 0,
            Activity::Resting => rules.lock_delay().saturating_sub(self.rested).into(),
            _ => NEVER,
        }
    }
}

impl LockDelay {
    #[inline(always)]
    pub(super) fn starting_at(lowest: i8) -> Self {
        Self { rested: 0, resets: 0, has_been_grounded: false, lowest }
    }

    #[inline(always)]
    pub(crate) fn has_been_grounded(&self) -> bool {
        self.has_been_grounded
    }

    #[inline(always)]
    pub(crate) fn touch_ground(&mut self) {
        self.has_been_grounded = true;
    }

    pub(crate) fn gauge(&self, rules: &Rules) -> Gauge {
        let delay = rules.lock_delay().into();
        Gauge::new(delay - self.ticks_left(rules, Activity::Resting), delay)
    }

    /// The ticks rested, the resets spent, and the lowest row reached.
    pub(crate) fn counts(&self) -> (u16, u8, i8) {
        (self.rested, self.resets, self.lowest)
    }

    pub(crate) fn resets_left(&self, rules: &Rules) -> u8 {
        rules.lock_resets().saturating_sub(self.resets)
    }

    /// The player has shifted or turned the piece.
    #[inline(always)]
    pub(crate) fn spend_reset(&mut self, rules: &Rules) {
        if self.has_been_grounded && rules.lock_resets() > 0 {
            (self.resets, self.rested) = (self.resets.saturating_add(1), 0);
        }
    }

    /// The ticks that it has rested, to keep across a move that must not restart the delay.
    #[inline(always)]
    pub(crate) fn rested(&mut self) -> &mut u16 {
        &mut self.rested
    }

    /// Whether row `y` is lower than the piece has been.
    #[inline(always)]
    pub(crate) fn is_lowest(&self, y: i8) -> bool {
        y < self.lowest
    }

    /// The piece has moved to row `y`. Returns whether that is its lowest yet.
    #[inline(always)]
    pub(super) fn note_move(&mut self, y: i8) -> bool {
        let is_lowest = self.is_lowest(y);
        if is_lowest {
            *self = Self::starting_at(y);
        }
        is_lowest
    }

    /// [`LockDelay::note_move`] with no branch, for a piece that has not been on the ground.
    #[inline(always)]
    pub(super) fn note_move_in_air(&mut self, y: i8) -> bool {
        let before = self.lowest;
        self.lowest = before.min(y);
        y < before
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let Self { rested, resets, has_been_grounded, lowest } = *self;
        sum.add([has_been_grounded.into(), lowest as u64, resets.into(), rested.into()]);
    }
}

#[cfg(feature = "serde")]
impl LockDelay {
    pub(crate) fn store(&self, form: &mut crate::game::form::FallingForm) {
        let Self { rested, resets, has_been_grounded, lowest } = *self;
        (form.lock_timer, form.resets) = (rested, resets);
        (form.has_been_grounded, form.lowest) = (has_been_grounded, lowest);
    }

    /// For a piece whose lowest cell is in row `y`.
    pub(crate) fn restore(
        form: &crate::game::form::FallingForm,
        y: i8,
    ) -> Result<Self, alloc::string::String> {
        crate::forms::impossible::possible((0..=y).contains(&form.lowest), "lowest row")?;
        Ok(Self {
            rested: form.lock_timer,
            resets: form.resets,
            has_been_grounded: form.has_been_grounded,
            lowest: form.lowest,
        })
    }
}
