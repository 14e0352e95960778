//! Buttons as the NES reads them: once a frame, with its own repeat and its *push*, which is a held
//! soft drop.

use crate::action::{Action, ActionSet};
use crate::checksum::Checksum;
use crate::rules::{Buttons, Rules};

/// A push drops the piece on this frame, counting the press, and then on every second frame.
const PUSH_FRAME: u8 = 3;

/// The buttons of one frame.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) held: ActionSet,
    /// Those that were not held on the frame before.
    pub(crate) new: ActionSet,
}

/// The shift that these buttons ask for. Down stops it, and right beats left.
#[inline]
pub(crate) fn direction(held: ActionSet) -> Option<i8> {
    match (held.has(Action::SoftDrop), held.has(Action::Right), held.has(Action::Left)) {
        (false, true, _) => Some(1),
        (false, _, true) => Some(-1),
        _ => None,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sampler {
    /// Pressed since the last frame, whether or not still held.
    tapped: ActionSet,
    last_frame: ActionSet,
    /// Frames that a shift has been held, towards `repeat_delay`.
    charge: u8,
    /// 0 with no push. The piece drops when this reaches [`PUSH_FRAME`].
    push_counter: u8,
    /// How many times the present push has dropped the piece, or tried to.
    pushes: u8,
    in_start_wait: bool,
}

impl Sampler {
    #[inline]
    pub(super) fn new(rules: &Rules) -> Self {
        Self {
            in_start_wait: rules.buttons() == Buttons::Sampled && rules.start_wait() > 0,
            ..Self::default()
        }
    }

    #[inline]
    pub(crate) fn tap(&mut self, action: Action) {
        self.tapped.set(action, true);
    }

    /// Reads the buttons for the frame that is tick `tick`. A tap since the last frame counts as held.
    #[inline]
    pub(crate) fn read(&mut self, rules: &Rules, held: ActionSet, tick: u64) -> Frame {
        let held = held.or(core::mem::take(&mut self.tapped));
        self.in_start_wait &= tick <= rules.start_wait().into();
        Frame { held, new: held.without(core::mem::replace(&mut self.last_frame, held)) }
    }

    pub(crate) fn last_frame(&self) -> ActionSet {
        self.last_frame
    }

    /// Whether the next frame's buttons will differ from the last one's.
    #[inline]
    pub(crate) fn has_changed(&self, held: ActionSet) -> bool {
        !self.tapped.is_empty() || held != self.last_frame
    }

    /// Counts a frame of a held shift. Returns whether the piece shifts on it.
    #[inline]
    pub(crate) fn shift_is_due(&mut self, rules: &Rules, frame: Frame) -> bool {
        if frame.new.has(Action::Left) || frame.new.has(Action::Right) {
            self.charge = 0;
        } else if self.charge >= rules.repeat_delay() - 1 {
            self.charge = rules.repeat_delay() - rules.repeat_interval();
        } else {
            self.charge += 1;
            return false;
        }
        true
    }

    /// After a blocked shift, the next comes as soon as there is room.
    #[inline]
    pub(crate) fn charge_fully(&mut self, rules: &Rules) {
        self.charge = rules.repeat_delay();
    }

    /// Whether the held shift is within one interval of its next repeat.
    pub(super) fn repeats(&self, rules: &Rules) -> bool {
        self.charge >= rules.repeat_delay() - rules.repeat_interval()
    }

    /// Whether any of these buttons has been pressed since the last frame.
    pub(super) fn was_tapped(&self, buttons: ActionSet) -> bool {
        buttons.without(self.tapped) != buttons
    }

    /// Counts these buttons as held on the last frame, so that they are not new on the next.
    pub(super) fn backdate(&mut self, buttons: ActionSet) {
        self.last_frame = self.last_frame.or(buttons);
    }

    /// Whether a press is waiting for the next frame.
    pub(crate) fn has_tap(&self) -> bool {
        !self.tapped.is_empty()
    }

    pub(crate) fn is_in_start_wait(&self) -> bool {
        self.in_start_wait
    }

    /// Whether the game's first wait goes on through this frame. Pressing down ends it.
    #[inline]
    pub(crate) fn waits_at_start(&mut self, frame: Frame) -> bool {
        self.in_start_wait &= !frame.new.has(Action::SoftDrop);
        self.in_start_wait
    }

    /// Counts a frame of a push. Returns whether the piece drops on it.
    #[inline]
    pub(crate) fn push_is_due(&mut self, Frame { held, new }: Frame) -> bool {
        if !held.has(Action::SoftDrop) || held.has(Action::Left) || held.has(Action::Right) {
            self.cancel_push();
        } else if self.push_counter > 0 || new.has(Action::SoftDrop) {
            self.push_counter += 1;
        }
        let is_due = self.push_counter == PUSH_FRAME;
        if is_due {
            self.push_counter = 1;
        }
        is_due
    }

    #[inline]
    pub(crate) fn note_push(&mut self) {
        self.pushes = self.pushes.saturating_add(1);
    }

    #[inline]
    pub(super) fn cancel_push(&mut self) {
        (self.push_counter, self.pushes) = (0, 0);
    }

    /// The rows that score if the piece locks now. The last drop is the one that locks it.
    #[inline]
    pub(crate) fn pushed_rows(&self) -> u8 {
        self.pushes.saturating_sub(1)
    }

    /// Whether the next frame would change anything here, or move a piece that the player controls.
    #[inline]
    pub(crate) fn is_busy(
        &self,
        rules: &Rules,
        held: ActionSet,
        has_piece: bool,
        can_shift: impl FnOnce(i8) -> bool,
    ) -> bool {
        let is_shifting = direction(held)
            .is_some_and(|way| self.charge != rules.repeat_delay() || can_shift(way));
        self.has_changed(held)
            || (has_piece && (is_shifting || self.push_counter > 0))
            || self.in_start_wait
    }

    pub(super) fn add_to(&self, sum: &mut Checksum) {
        let Self { tapped, last_frame, charge, push_counter, pushes, in_start_wait } = *self;
        sum.add([in_start_wait.into(), tapped.checksum_word(), last_frame.checksum_word()]);
        sum.add([charge, push_counter, pushes].map(u64::from));
    }
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::string::String;

    use super::{ActionSet, PUSH_FRAME, Sampler};
    use crate::forms::impossible::possible;
    use crate::game::stored_form::ButtonsForm;

    impl Sampler {
        pub(crate) fn store(&self, form: &mut ButtonsForm) {
            let Self { tapped, last_frame, charge, push_counter, pushes, in_start_wait } = *self;
            (form.tapped, form.last_frame) = (tapped.store(), last_frame.store());
            (form.repeat_counter, form.push_counter, form.pushes) = (charge, push_counter, pushes);
            form.in_start_wait = in_start_wait;
        }

        pub(crate) fn restore(&mut self, form: &ButtonsForm) -> Result<(), String> {
            *self = Self {
                tapped: ActionSet::of(form.tapped.iter().copied()),
                last_frame: ActionSet::of(form.last_frame.iter().copied()),
                charge: form.repeat_counter,
                push_counter: form.push_counter,
                pushes: form.pushes,
                in_start_wait: form.in_start_wait,
            };
            possible(self.push_counter < PUSH_FRAME, "drop timer")
        }
    }
}
