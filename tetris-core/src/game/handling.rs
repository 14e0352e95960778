//! A player's choice of how held buttons repeat.

use crate::checksum::Checksum;

/// How held buttons repeat under [`Buttons::Immediate`](crate::rules::Buttons::Immediate).
/// Times are in milliseconds, and are rounded up to whole ticks.
///
/// Rules that read buttons in another way, such as [`Rules::nes`](crate::Rules::nes), ignore it.
///
/// ```
/// use tetris_core::{Handling, Rules, Setup};
///
/// let fast = Handling::new().with_repeat_delay(100).with_repeat_interval(0).with_instant_soft_drop();
/// let game = Setup::new(Rules::guideline(), 1).handling(fast).start()?;
/// assert_eq!(game.handling().repeat_delay(), 100);
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
#[doc(alias("DAS", "ARR", "SDF"))]
pub struct Handling {
    repeat_delay: u16,
    repeat_interval: u16,
    soft_drop_factor: Option<u16>,
}

impl Default for Handling {
    fn default() -> Self {
        Self::new()
    }
}

impl Handling {
    /// Shifts repeat after 167 ms and then every 33 ms, and soft drop is 20 times gravity.
    #[inline]
    pub const fn new() -> Self {
        Self { repeat_delay: 167, repeat_interval: 33, soft_drop_factor: Some(20) }
    }

    /// Sets how long left or right is held before it repeats. With 0 the press is the first repeat.
    #[doc(alias = "DAS")]
    pub const fn with_repeat_delay(self, millis: u16) -> Self {
        Self { repeat_delay: millis, ..self }
    }

    /// Sets the time between repeats. With 0 the piece goes as far as it can at once.
    #[doc(alias = "ARR")]
    pub const fn with_repeat_interval(self, millis: u16) -> Self {
        Self { repeat_interval: millis, ..self }
    }

    /// Makes a held soft drop this many times as fast as gravity. With 0 it does not repeat.
    #[doc(alias = "SDF")]
    pub const fn with_soft_drop_factor(self, factor: u16) -> Self {
        Self { soft_drop_factor: Some(factor), ..self }
    }

    /// Makes a held soft drop go all the way down at once, without locking.
    #[doc(alias = "sonic drop")]
    pub const fn with_instant_soft_drop(self) -> Self {
        Self { soft_drop_factor: None, ..self }
    }

    /// How long left or right is held before it repeats.
    #[inline]
    pub const fn repeat_delay(self) -> u16 {
        self.repeat_delay
    }

    /// The time between repeats.
    #[inline]
    pub const fn repeat_interval(self) -> u16 {
        self.repeat_interval
    }

    /// How many times as fast as gravity a held soft drop is, or `None` if it is instant.
    #[inline]
    pub const fn soft_drop_factor(self) -> Option<u16> {
        self.soft_drop_factor
    }

    pub(super) fn add_to(self, sum: &mut Checksum) {
        let Self { repeat_delay, repeat_interval, soft_drop_factor } = self;
        sum.add([
            repeat_delay.into(),
            repeat_interval.into(),
            soft_drop_factor.map_or(u64::MAX, u64::from),
        ]);
    }
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::string::String;

    use super::Handling;
    use crate::forms::versioned::{Version, stored_as, versioned};
    use crate::game::stored_form::HandlingForm;

    impl Handling {
        /// Its form inside a game, whose version it shares.
        pub(crate) fn store_in_game(self) -> HandlingForm {
            let Self { repeat_delay, repeat_interval, soft_drop_factor } = self;
            HandlingForm { repeat_delay, repeat_interval, soft_drop_factor }
        }

        pub(crate) fn restore_in_game(form: &HandlingForm) -> Self {
            let HandlingForm { repeat_delay, repeat_interval, soft_drop_factor } = *form;
            Self { repeat_delay, repeat_interval, soft_drop_factor }
        }

        fn store(&self) -> OwnForm {
            let Self { repeat_delay, repeat_interval, soft_drop_factor } = *self;
            OwnForm { version: Version::NEWEST, repeat_delay, repeat_interval, soft_drop_factor }
        }

        fn restore(form: OwnForm) -> Result<Self, String> {
            let OwnForm { version: _, repeat_delay, repeat_interval, soft_drop_factor } = form;
            Ok(Self { repeat_delay, repeat_interval, soft_drop_factor })
        }
    }

    versioned! {
        struct OwnForm, up to version 1 {
            repeat_delay: u16,
            repeat_interval: u16,
            soft_drop_factor: Option<u16>,
        }
    }

    stored_as!(Handling, OwnForm);
}
