//! A player's choice of how held buttons repeat.

use crate::checksum::{Checksum, Tag};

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
#[doc(alias("DAS", "ARR", "SDF", "DCD"))]
pub struct Handling {
    repeat_delay: u16,
    repeat_interval: u16,
    soft_drop_factor: Option<u16>,
    cut_delay: u16,
    soft_drop_floor: u8,
    keeps_charge: bool,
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
        Self {
            repeat_delay: 167,
            repeat_interval: 33,
            soft_drop_factor: Some(20),
            cut_delay: 0,
            soft_drop_floor: 0,
            keeps_charge: false,
        }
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

    /// Gives a held soft drop a least speed: its factor multiplies this many rows a second, whenever gravity
    /// is slower. It starts as 0, and TETR.IO has 3.
    pub const fn with_soft_drop_floor(self, rows_a_second: u8) -> Self {
        Self { soft_drop_floor: rows_a_second, ..self }
    }

    /// Makes a shift that holds a piece against a wall or the stack wait at least this long to repeat, after a
    /// turn, a hold or a lock. It starts as 0.
    #[doc(alias("DCD", "DAS cut delay"))]
    pub const fn with_cut_delay(self, millis: u16) -> Self {
        Self { cut_delay: millis, ..self }
    }

    /// Whether a held shift goes on from where it was after the other direction has been tapped, as in TETR.IO.
    /// Without this it starts its delay again.
    pub const fn with_kept_charge(self, keeps_charge: bool) -> Self {
        Self { keeps_charge, ..self }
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

    /// The least gravity that a held soft drop multiplies, in rows a second.
    #[inline]
    pub const fn soft_drop_floor(self) -> u8 {
        self.soft_drop_floor
    }

    /// How long a blocked shift waits after a turn, a hold or a lock.
    #[inline]
    pub const fn cut_delay(self) -> u16 {
        self.cut_delay
    }

    /// Whether a held shift keeps its charge while the other direction is tapped.
    #[inline]
    pub const fn keeps_charge(self) -> bool {
        self.keeps_charge
    }

    pub(super) fn add_to(self, sum: &mut Checksum) {
        let Self {
            repeat_delay,
            repeat_interval,
            soft_drop_factor,
            cut_delay,
            soft_drop_floor,
            keeps_charge,
        } = self;
        sum.add([
            repeat_delay.into(),
            repeat_interval.into(),
            soft_drop_factor.map_or(u64::MAX, u64::from),
        ]);
        let later =
            u64::from(cut_delay) | u64::from(soft_drop_floor) << 16 | u64::from(keeps_charge) << 24;
        sum.add_tagged(Tag::Handling, [later]);
    }
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::string::String;

    use super::Handling;
    use crate::forms::versioned::{Version, stored_as, versioned};
    use crate::game::stored_form::{HandlingForm, MoreHandling};

    impl Handling {
        /// Its two parts inside a game, whose version they share.
        pub(crate) fn to_parts(self) -> (HandlingForm, MoreHandling) {
            let Self {
                repeat_delay,
                repeat_interval,
                soft_drop_factor,
                cut_delay,
                soft_drop_floor,
                keeps_charge,
            } = self;
            (
                HandlingForm { repeat_delay, repeat_interval, soft_drop_factor },
                (cut_delay, soft_drop_floor, keeps_charge),
            )
        }

        pub(crate) fn of_parts(first: &HandlingForm, more: MoreHandling) -> Self {
            let HandlingForm { repeat_delay, repeat_interval, soft_drop_factor } = *first;
            let (cut_delay, soft_drop_floor, keeps_charge) = more;
            Self {
                repeat_delay,
                repeat_interval,
                soft_drop_factor,
                cut_delay,
                soft_drop_floor,
                keeps_charge,
            }
        }

        fn store(&self) -> OwnForm {
            let (HandlingForm { repeat_delay, repeat_interval, soft_drop_factor }, more) =
                self.to_parts();
            OwnForm {
                version: Version::NEWEST,
                repeat_delay,
                repeat_interval,
                soft_drop_factor,
                more,
            }
        }

        fn restore(form: OwnForm) -> Result<Self, String> {
            let OwnForm { version: _, repeat_delay, repeat_interval, soft_drop_factor, more } =
                form;
            Ok(Self::of_parts(
                &HandlingForm { repeat_delay, repeat_interval, soft_drop_factor },
                more,
            ))
        }
    }

    versioned! {
        struct OwnForm, up to version 3 {
            repeat_delay: u16,
            repeat_interval: u16,
            soft_drop_factor: Option<u16>,
        }
        since 3 {
            more: MoreHandling,
        }
    }

    stored_as!(Handling, OwnForm);
}
