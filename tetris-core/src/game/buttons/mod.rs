//! Which buttons are held, and the three ways in which rules read them. Each way has a file for what it
//! does to the game, and one for its state.

mod charged;
mod charged_state;
mod immediate;
mod immediate_state;
mod sampled;
mod sampled_state;

use self::charged_state::Charger;
use self::immediate_state::AutoRepeat;
use self::sampled_state::{Frame, Sampler};
use crate::action::{Action, ActionSet};
use crate::checksum::Checksum;
use crate::game::handling::Handling;
use crate::rules::Rules;
use crate::rules::timing::Speed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ButtonState {
    pub(crate) held: ActionSet,
    /// The actions that the rules do not allow.
    unused: ActionSet,
    /// For `buttons = "immediate"`.
    pub(crate) repeat: AutoRepeat,
    /// For `buttons = "sampled"`. It also reads the frames for `"charged"`.
    pub(crate) sampler: Sampler,
    /// For `buttons = "charged"`.
    pub(crate) charger: Charger,
}

impl ButtonState {
    #[inline(always)]
    pub(crate) fn new(rules: &Rules, handling: Handling, gravity: Speed) -> Self {
        Self {
            held: ActionSet::default(),
            unused: unused_under(rules),
            repeat: AutoRepeat::new(rules, handling, gravity),
            sampler: Sampler::new(rules),
            charger: Charger::default(),
        }
    }

    /// The rules have changed. A button that they no longer have comes up.
    pub(crate) fn follow_rules(&mut self, rules: &Rules) {
        self.unused = unused_under(rules);
        self.held = self.held.without(self.unused);
    }

    /// Whether the button is up, and the rules have a use for it.
    #[inline]
    pub(crate) fn can_press(&self, action: Action) -> bool {
        !self.held.or(self.unused).has(action)
    }

    /// Whether a button is held, or was pressed and has yet to be read.
    pub(crate) fn has_any_down(&self) -> bool {
        !self.held.is_empty() || self.sampler.has_tap()
    }

    #[inline]
    pub(crate) fn start_piece(&mut self) {
        self.repeat.restart_drop();
        self.sampler.cancel_push();
    }

    /// Charges a held shift fully under `buttons = "sampled"`, unless it already repeats.
    pub(crate) fn charge_sampled(&mut self, rules: &Rules) {
        let shifts = self.held_shifts();
        if !shifts.is_empty() && (self.sampler.was_tapped(shifts) || !self.sampler.repeats(rules)) {
            self.sampler.backdate(shifts);
            self.sampler.charge_fully(rules);
        }
    }

    /// Charges a held shift fully under `buttons = "charged"`, unless it already repeats.
    pub(crate) fn charge_charged(&mut self, rules: &Rules) {
        let (shifts, mut charger) = (self.held_shifts(), self.charger);
        charger.read(Frame { held: shifts, new: shifts.without(self.sampler.last_frame()) });
        if charger.direction() != 0 && (self.sampler.was_tapped(shifts) || !charger.repeats(rules))
        {
            self.sampler.backdate(shifts);
            charger.charge_fully(rules);
            self.charger = charger;
        }
    }

    fn held_shifts(&self) -> ActionSet {
        let mut shifts = ActionSet::default();
        for action in [Action::Left, Action::Right] {
            shifts.set(action, self.held.has(action));
        }
        shifts
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let Self { held, unused: _, repeat, sampler, charger } = self;
        sum.add([held.checksum_word()]);
        repeat.add_to(sum);
        sampler.add_to(sum);
        charger.add_to(sum);
    }
}

#[inline(always)]
fn unused_under(rules: &Rules) -> ActionSet {
    ActionSet::of(Action::ALL.iter().copied().filter(|&action| !rules.allows(action)))
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::string::String;

    use super::{ActionSet, ButtonState, Charger};
    use crate::game::stored_form::GameForm;

    impl ButtonState {
        pub(crate) fn store(&self, form: &mut GameForm) {
            let Self { held, unused: _, repeat, sampler, charger } = self;
            (form.buttons.held, form.charge) = (held.store(), charger.store());
            repeat.store(form);
            sampler.store(&mut form.buttons);
        }

        pub(crate) fn restore(&mut self, form: &GameForm) -> Result<(), String> {
            self.held = ActionSet::of(form.buttons.held.iter().copied());
            self.charger = Charger::restore(form.charge)?;
            self.repeat.restore(form)?;
            self.sampler.restore(&form.buttons)
        }
    }
}
