//! A held shift as the arcade repeats it. Its charge is kept from one piece to the next.

use super::sampled_state::Frame;
use crate::action::Action;
use crate::checksum::{Checksum, Tag};
use crate::rules::Rules;

/// Each direction is -1 for left, 1 for right, or 0 for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Charger {
    /// What the buttons ask for now.
    direction: i8,
    /// The direction that the charge is for.
    charged_for: i8,
    /// Frames that it has been held.
    charge: u16,
}

impl Charger {
    pub(crate) fn direction(&self) -> i8 {
        self.direction
    }

    /// Of left and right, the one that has been held for longer wins. Pressed together, neither does.
    pub(crate) fn read(&mut self, frame: Frame) {
        let [left, right] =
            [Action::Left, Action::Right].map(|action| i8::from(frame.held.has(action)));
        let [new_left, new_right] =
            [Action::Left, Action::Right].map(|action| i8::from(frame.new.has(action)));
        if left + right < 2 {
            self.direction = right - left;
        } else if new_left + new_right > 0 {
            self.direction = new_left - new_right;
        }
    }

    /// Whether the piece tries to shift on this frame.
    pub(crate) fn shift_is_due(&mut self, rules: &Rules) -> bool {
        if self.charged_for != self.direction {
            (self.charged_for, self.charge) = (self.direction, 0);
        }
        self.direction != 0 && (self.charge == 0 || self.charge == u16::from(rules.repeat_delay()))
    }

    /// Counts a frame with a piece in play. A repeat that was blocked is tried again on the next.
    pub(crate) fn charge(&mut self, rules: &Rules, was_blocked: bool) {
        let full = u16::from(rules.repeat_delay());
        if self.direction != 0 && !(was_blocked && self.charge == full) {
            // Once fully charged, the count runs on through the repeat interval, and then wraps
            // back to full.
            self.charge = if self.charge + 1 >= full + u16::from(rules.repeat_interval()) {
                full
            } else {
                self.charge + 1
            };
        }
    }

    /// Counts a frame between pieces, this many before the entry. Changing direction loses no charge here.
    pub(crate) fn charge_while_waiting(&mut self, rules: &Rules, frames_to_entry: u32) {
        let [first, last] = rules.charge_window().map(u32::from);
        if (last..=first).contains(&frames_to_entry) {
            self.charged_for = self.direction;
            self.charge = if self.direction == 0 {
                0
            } else {
                (self.charge + 1).min(rules.repeat_delay().into())
            };
        }
    }

    /// Whether the held shift has passed its delay.
    pub(super) fn repeats(&self, rules: &Rules) -> bool {
        self.charged_for == self.direction && self.charge >= rules.repeat_delay().into()
    }

    pub(super) fn charge_fully(&mut self, rules: &Rules) {
        (self.charged_for, self.charge) = (self.direction, rules.repeat_delay().into());
    }

    /// Whether nothing is held, and no charge is left.
    pub(crate) fn is_idle(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it would try to shift on every frame from now on.
    pub(crate) fn is_fully_charged(&self, rules: &Rules) -> bool {
        self.direction != 0
            && self.charged_for == self.direction
            && self.charge == u16::from(rules.repeat_delay())
    }

    pub(super) fn add_to(&self, sum: &mut Checksum) {
        let Self { direction, charged_for, charge } = *self;
        sum.add_tagged(Tag::Charge, [direction as u64, charged_for as u64, charge.into()]);
    }
}

#[cfg(feature = "serde")]
impl Charger {
    pub(super) fn store(&self) -> (i8, i8, u16) {
        let Self { direction, charged_for, charge } = *self;
        (direction, charged_for, charge)
    }

    pub(super) fn restore(
        (direction, charged_for, charge): (i8, i8, u16),
    ) -> Result<Self, alloc::string::String> {
        let is_direction = |direction| (-1..=1).contains(&direction);
        let is_possible = is_direction(direction)
            && is_direction(charged_for)
            && (charged_for != 0 || charge == 0)
            && charge < 512;
        crate::forms::impossible::possible(is_possible, "charge").map(|()| Self {
            direction,
            charged_for,
            charge,
        })
    }
}
