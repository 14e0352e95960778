//! Which buttons are held. `repeat` and `sampled` have the two ways of acting on them.

use super::{Event, Game};
use crate::piece::Action;
use crate::rules::{Buttons, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ActionSet(pub(crate) u8);

impl ActionSet {
    #[inline]
    pub(crate) fn has(self, action: Action) -> bool {
        self.0 >> action as u8 & 1 == 1
    }

    #[inline]
    pub(crate) fn set(&mut self, action: Action, present: bool) {
        self.0 = self.0 & !(1 << action as u8) | u8::from(present) << action as u8;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ButtonState {
    pub(crate) held: ActionSet,

    // For `Buttons::Immediate`.
    /// The shift that repeats: -1, 1, or 0 for none.
    pub(crate) direction: i8,
    /// Ticks until it next repeats; 0 once a repeat with no interval has begun.
    pub(crate) repeat_wait: u32,
    pub(crate) dropping: bool,
    /// Thousandths of a tick towards the soft drop's next row.
    pub(crate) drop_timer: u64,

    // For `Buttons::Sampled`.
    /// Pressed since the last frame, whether or not still held.
    pub(crate) tapped: ActionSet,
    pub(crate) last_frame: ActionSet,
    pub(crate) repeat_counter: u8,
    /// 0 with no push; a push drops when this reaches 3.
    pub(crate) push_counter: u8,
    pub(crate) pushes: u8,
    pub(crate) in_start_wait: bool,
}

impl ButtonState {
    #[inline]
    pub(super) fn new(rules: &Rules) -> Self {
        let in_start_wait = rules.buttons == Buttons::Sampled && rules.start_wait > 0;
        Self { in_start_wait, ..Self::default() }
    }

    #[inline]
    pub(super) fn is_repeating(&self) -> bool {
        self.direction != 0 || self.dropping
    }

    #[inline]
    pub(super) fn start_piece(&mut self) {
        (self.drop_timer, self.push_counter, self.pushes) = (0, 0, 0);
    }
}

impl Game {
    /// A button goes down, and stays held until [`Game::release`]. Pressing a held button does
    /// nothing, so the system's key repeat is harmless.
    #[inline]
    pub fn press(&mut self, action: Action, mut on_event: impl FnMut(Event)) {
        if self.is_held(action) || self.is_over() || !self.rules.allows(action) {
            return;
        }
        self.buttons.held.set(action, true);
        self.idle_locks = 0;
        match self.rules.buttons {
            Buttons::Immediate => self.press_immediately(action, &mut on_event),
            Buttons::Sampled => self.buttons.tapped.set(action, true),
        }
    }

    /// A button comes up.
    #[inline]
    pub fn release(&mut self, action: Action, mut on_event: impl FnMut(Event)) {
        if !self.is_held(action) || self.is_over() {
            return;
        }
        self.buttons.held.set(action, false);
        if self.rules.buttons == Buttons::Immediate {
            self.release_immediately(action, &mut on_event);
        }
    }

    /// Whether a button is held.
    #[inline]
    pub fn is_held(&self, action: Action) -> bool {
        self.buttons.held.has(action)
    }
}
