//! Which buttons are held, and the state of each way of reading them.

use super::auto_repeat::AutoRepeat;
use super::sampler::Sampler;
use crate::action::ActionSet;
use crate::checksum::Checksum;
use crate::game::handling::Handling;
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Buttons {
    pub(crate) held: ActionSet,
    /// For `buttons = "immediate"`.
    pub(crate) repeat: AutoRepeat,
    /// For `buttons = "sampled"`.
    pub(crate) sampler: Sampler,
}

impl Buttons {
    #[inline]
    pub(crate) fn new(rules: &Rules, handling: Handling) -> Self {
        Self {
            held: ActionSet::default(),
            repeat: AutoRepeat::new(rules, handling),
            sampler: Sampler::new(rules),
        }
    }

    #[inline(always)]
    pub(crate) fn start_piece(&mut self) {
        self.repeat.start_piece();
        self.sampler.cancel_push();
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let Self { held, repeat, sampler } = self;
        sum.add([held.checksum_word()]);
        repeat.add_to(sum);
        sampler.add_to(sum);
    }
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::string::String;

    use super::{ActionSet, Buttons, Rules};
    use crate::game::form::ButtonsForm;

    impl Buttons {
        pub(crate) fn store(&self) -> ButtonsForm {
            let Self { held, repeat, sampler } = self;
            let mut form = ButtonsForm { held: held.store(), ..ButtonsForm::default() };
            repeat.store(&mut form);
            sampler.store(&mut form);
            form
        }

        pub(crate) fn restore(&mut self, form: &ButtonsForm, rules: &Rules) -> Result<(), String> {
            self.held = ActionSet::restore(&form.held);
            self.repeat.restore(form, rules)?;
            self.sampler.restore(form)
        }
    }
}
