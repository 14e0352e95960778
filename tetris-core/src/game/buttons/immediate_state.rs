//! The timers of a held shift (DAS and ARR) and a held soft drop, as the player's handling sets them.

use crate::action::{Action, Effect};
use crate::checksum::{Checksum, Tag};
use crate::game::handling::Handling;
use crate::game::timers::NEVER;
use crate::gauge::Gauge;
use crate::rules::Rules;
use crate::rules::timing::Speed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AutoRepeat {
    /// The shift that repeats: -1, 1, or 0 for none.
    direction: i8,
    /// Ticks until it next repeats. With no interval, it stays at 0 once the repeats have begun.
    shift_wait: u32,
    /// What the other shift had left to wait when this one took over, if the handling keeps that.
    kept_wait: u32,
    is_dropping: bool,
    /// How far the soft drop is towards its next row, in the units of gravity's speed.
    drop_progress: u64,
    handling: Handling,
    /// The handling's delay, interval and cut delay, in ticks.
    delay: u32,
    interval: u32,
    cut: u32,
    /// What each tick adds to `drop_progress` at the present gravity, or 0 if the soft drop takes no time or never repeats.
    drop_pull: u64,
}

impl AutoRepeat {
    #[inline]
    pub(super) fn new(rules: &Rules, handling: Handling, gravity: Speed) -> Self {
        let ticks = |millis| rules.tick_rate().ticks_in_millis(millis);
        Self {
            direction: 0,
            shift_wait: 0,
            kept_wait: 0,
            is_dropping: false,
            drop_progress: 0,
            handling,
            delay: ticks(handling.repeat_delay()),
            interval: ticks(handling.repeat_interval()),
            cut: if handling.cut_delay() == 0 { 0 } else { ticks(handling.cut_delay()) },
            drop_pull: drop_pull(rules, handling, gravity),
        }
    }

    #[inline]
    pub(crate) fn follow_gravity(&mut self, rules: &Rules, gravity: Speed) {
        self.drop_pull = drop_pull(rules, self.handling, gravity);
    }

    #[inline]
    pub(crate) fn handling(&self) -> Handling {
        self.handling
    }

    /// A shift that is held starts its delay again.
    pub(crate) fn set_handling(&mut self, rules: &Rules, handling: Handling, gravity: Speed) {
        let old = core::mem::replace(self, Self::new(rules, handling, gravity));
        if old.direction != 0 {
            self.start_shifting(old.direction);
            self.keep_wait(self.shift_wait);
        }
        if old.is_dropping {
            self.start_dropping();
        }
    }

    /// How far a held soft drop is towards its next row, while it takes time.
    pub(crate) fn drop_gauge(&self, gravity: Option<Speed>) -> Option<Gauge> {
        self.drop_speed(gravity).map(|speed| Gauge::new(self.drop_progress, speed.per_row))
    }

    #[inline]
    pub(crate) fn direction(&self) -> i8 {
        self.direction
    }

    #[inline]
    pub(crate) fn is_dropping(&self) -> bool {
        self.is_dropping
    }

    #[inline]
    pub(crate) fn is_repeating(&self) -> bool {
        self.direction | i8::from(self.is_dropping) != 0
    }

    #[inline]
    pub(crate) fn press(&mut self, action: Action) {
        match action.effect() {
            Effect::Shift(direction) => {
                self.keep_wait(self.shift_wait);
                self.start_shifting(direction);
            }
            Effect::SoftDrop => self.start_dropping(),
            Effect::Turn(_) | Effect::HardDrop | Effect::Hold => {}
        }
    }

    #[inline]
    fn start_shifting(&mut self, direction: i8) {
        self.direction = direction;
        self.shift_wait = if self.delay == 0 { self.interval } else { self.delay };
    }

    #[inline]
    fn keep_wait(&mut self, wait: u32) {
        if self.handling.keeps_charge() {
            self.kept_wait = wait;
        }
    }

    /// The shift that repeats has come up, and the other is still held.
    #[inline]
    pub(crate) fn resume_other_shift(&mut self) {
        self.start_shifting(-self.direction);
        if self.handling.keeps_charge() {
            self.shift_wait = self.kept_wait;
        }
    }

    #[inline]
    pub(crate) fn has_cut_delay(&self) -> bool {
        self.cut > 0
    }

    /// Makes both shifts wait for at least the cut delay.
    #[inline]
    pub(crate) fn cut(&mut self) {
        self.shift_wait = self.shift_wait.max(self.cut);
        self.keep_wait(self.kept_wait.max(self.cut));
    }

    /// Takes `ticks` off the delay of a held shift, and returns whether it was still in its delay.
    ///
    /// Only a wait longer than the interval is known to be the delay. A shorter one is left alone, so
    /// that repeats are never hurried.
    pub(crate) fn shorten_delay(&mut self, ticks: u32) -> bool {
        let is_in_delay = self.direction != 0 && self.shift_wait > self.interval;
        if is_in_delay {
            // A wait of 0 means repeats that take no time.
            let least = self.interval.min(1);
            self.shift_wait = self.shift_wait.saturating_sub(ticks).max(least);
        }
        is_in_delay
    }

    #[inline]
    pub(crate) fn stop_shifting(&mut self) {
        (self.direction, self.shift_wait) = (0, 0);
    }

    #[inline]
    pub(crate) fn start_dropping(&mut self) {
        self.is_dropping = self.handling.soft_drop_factor() != Some(0);
    }

    #[inline]
    pub(crate) fn stop_dropping(&mut self) {
        (self.is_dropping, self.drop_progress) = (false, 0);
    }

    /// The soft drop stays held but does no more, so that it cannot lock a run of pieces.
    #[inline]
    pub(crate) fn suspend_drop(&mut self) {
        self.is_dropping = false;
    }

    #[inline]
    pub(crate) fn restart_drop(&mut self) {
        self.drop_progress = 0;
    }

    /// Whether the shift repeats on the next tick.
    #[inline]
    pub(crate) fn shifts_next_tick(&self) -> bool {
        self.shift_wait == 1
    }

    /// Whether the shift goes as far as it can at once.
    #[inline]
    pub(crate) fn shifts_instantly(&self) -> bool {
        self.direction != 0 && self.shift_wait == 0
    }

    #[inline]
    pub(crate) fn drops_instantly(&self) -> bool {
        self.is_dropping && self.handling.soft_drop_factor().is_none()
    }

    #[inline]
    pub(crate) fn has_instant_repeat(&self) -> bool {
        self.is_repeating() && (self.shifts_instantly() || self.drops_instantly())
    }

    /// Whether a held button could act on a move, or a move on it.
    #[inline]
    pub(crate) fn reacts_to_moves(&self) -> bool {
        self.is_repeating()
            && (self.shifts_instantly() || self.drops_instantly() || self.has_cut_delay())
    }

    /// The soft drop's speed, while it is held and takes time. `gravity` is `None` if the piece cannot
    /// move down.
    #[inline]
    fn drop_speed(&self, gravity: Option<Speed>) -> Option<Speed> {
        let gravity = gravity.filter(|_| self.is_dropping && self.drop_pull > 0)?;
        Some(Speed { per_tick: self.drop_pull, ..gravity })
    }

    #[inline]
    pub(crate) fn count(&mut self, gravity: Option<Speed>, ticks: u64) {
        self.drop_progress += self.drop_speed(gravity).map_or(0, |speed| speed.per_tick * ticks);
        let (wait, interval) = (u64::from(self.shift_wait), u64::from(self.interval));
        self.shift_wait = match ticks.checked_sub(wait) {
            None => wait - ticks,
            Some(_) if interval == 0 || self.direction == 0 => 0,
            // Repeats against a wall move nothing, so many may be skipped at once.
            Some(beyond) => interval - beyond % interval,
        } as u32;
    }

    /// Takes the whole rows that the soft drop is due, if there are any.
    #[inline]
    pub(crate) fn take_rows(&mut self, gravity: Option<Speed>) -> Option<u64> {
        let per_row =
            self.drop_speed(gravity).filter(|speed| self.drop_progress >= speed.per_row)?.per_row;
        let rows = self.drop_progress / per_row;
        self.drop_progress %= per_row;
        Some(rows)
    }

    /// The ticks until a held button next moves the piece.
    #[inline]
    pub(crate) fn ticks_left(&self, gravity: Option<Speed>, can_shift: bool) -> u64 {
        let shift = if can_shift { self.shift_wait.into() } else { NEVER };
        let drop = match self.drop_speed(gravity) {
            Some(speed) => speed.ticks_to_next_row(self.drop_progress),
            None if self.drops_instantly() && gravity.is_some() => 0,
            None => NEVER,
        };
        shift.min(drop)
    }

    /// The handling is not here: it comes earlier in a game's checksum, and in its stored form.
    pub(super) fn add_to(&self, sum: &mut Checksum) {
        let Self {
            direction,
            shift_wait,
            kept_wait,
            is_dropping,
            drop_progress,
            handling: _,
            delay: _,
            interval: _,
            cut: _,
            drop_pull: _,
        } = *self;
        sum.add([direction as u64, shift_wait.into(), is_dropping.into(), drop_progress]);
        sum.add_tagged(Tag::KeptCharge, [kept_wait.into()]);
    }
}

#[cfg_attr(not(target_arch = "wasm32"), inline)]
#[cfg_attr(target_arch = "wasm32", inline(never))]
fn drop_pull(rules: &Rules, handling: Handling, gravity: Speed) -> u64 {
    let factor = u64::from(handling.soft_drop_factor().unwrap_or(0));
    let floor = match u64::from(handling.soft_drop_floor()) {
        0 => 0,
        rows => (rows * factor * gravity.per_row)
            .div_ceil(rules.tick_rate().ticks_in_millis(1000).into()),
    };
    floor.max(gravity.per_tick * factor)
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::string::String;

    use super::AutoRepeat;
    use crate::forms::impossible::possible;
    use crate::game::stored_form::GameForm;
    use crate::rules::Buttons;

    impl AutoRepeat {
        pub(crate) fn store(&self, game: &mut GameForm) {
            let Self {
                direction,
                shift_wait,
                kept_wait,
                is_dropping,
                drop_progress,
                handling: _,
                delay: _,
                interval: _,
                cut: _,
                drop_pull: _,
            } = *self;
            let form = &mut game.buttons;
            (form.direction, form.repeat_wait, game.kept_wait) = (direction, shift_wait, kept_wait);
            (form.dropping, form.drop_timer) = (is_dropping, drop_progress);
        }

        pub(crate) fn restore(&mut self, game: &GameForm) -> Result<(), String> {
            let GameForm { buttons: form, rules, kept_wait, .. } = game;
            self.kept_wait = *kept_wait;
            possible(*kept_wait == 0 || self.handling.keeps_charge(), "kept charge")?;
            (self.direction, self.shift_wait) = (form.direction, form.repeat_wait);
            (self.is_dropping, self.drop_progress) = (form.dropping, form.drop_timer);
            possible(!self.is_repeating() || rules.buttons() == Buttons::Immediate, "repeat")?;
            possible((-1..=1).contains(&self.direction), "direction")?;
            possible(self.drop_progress <= u32::MAX.into(), "drop timer")
        }
    }
}
