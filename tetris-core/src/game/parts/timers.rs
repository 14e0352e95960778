//! All the timers of the piece, counted together.

use super::entry_delay::EntryDelay;
use super::gravity::Gravity;
use super::lock_delay::LockDelay;
use super::stall::Stall;
use super::timer::{Activity, NEVER, Timer};
use crate::placement::ActivePiece;
use crate::rules::Rules;

/// Makes the struct, and a [`Timer`] that counts all of its fields and is due when any is.
macro_rules! timers {
    ($($name:ident: $type:ty,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct Timers { $(pub(crate) $name: $type,)* }

        impl Timer for Timers {
            #[inline(always)]
            fn count(&mut self, rules: &Rules, activity: Activity, ticks: u64) {
                $(self.$name.count(rules, activity, ticks);)*
            }

            #[inline(always)]
            fn ticks_left(&self, rules: &Rules, activity: Activity) -> u64 {
                NEVER$(.min(self.$name.ticks_left(rules, activity)))*
            }

            #[inline(always)]
            fn is_due(&self, rules: &Rules, activity: Activity) -> bool {
                $(self.$name.is_due(rules, activity))||*
            }
        }
    };
}

timers! {
    gravity: Gravity,
    entry_delay: EntryDelay,
    lock_delay: LockDelay,
    stall: Stall,
}

impl Timers {
    #[inline(always)]
    pub(crate) fn new(rules: &Rules, level: u32, has_no_gravity: bool) -> Self {
        let gravity = Gravity::new(rules.speed_at(level), has_no_gravity);
        Self {
            gravity,
            entry_delay: EntryDelay::NONE,
            lock_delay: LockDelay::starting_at(0),
            stall: stall(rules, &gravity),
        }
    }

    pub(crate) fn set_level(&mut self, rules: &Rules, level: u32, tick: u64) {
        self.gravity.set_speed(rules, rules.speed_at(level));
        self.stall = stall(rules, &self.gravity);
        self.grow_gravity(rules, level, tick);
    }

    /// Adds what time has added to the level's speed.
    pub(crate) fn grow_gravity(&mut self, rules: &Rules, level: u32, tick: u64) {
        if rules.gravity_growth()[1] > 0 && !self.gravity.is_off() {
            self.gravity.set_speed(rules, rules.grown_speed(rules.speed_at(level), tick));
        }
    }

    #[inline(always)]
    pub(crate) fn start_piece(&mut self, rules: &Rules, piece: ActivePiece) {
        self.gravity.restart_for_piece(rules);
        self.lock_delay = LockDelay::starting_at(piece.cells().y());
        self.stall.restart_if(true);
    }

    /// The piece has gone, and the next enters after `entry_delay` ticks.
    #[inline]
    pub(crate) fn end_piece(&mut self, entry_delay: u32) {
        self.entry_delay = EntryDelay::new(entry_delay);
        self.lock_delay = LockDelay::starting_at(0);
        self.stall.restart_if(true);
    }

    /// The piece's lowest cell has moved to row `y`, and it has not been on the ground.
    #[inline(always)]
    pub(crate) fn note_move_in_air(&mut self, y: i8) {
        self.stall.restart_if(self.lock_delay.note_move_in_air(y));
    }

    /// The piece's lowest cell has moved to row `y`.
    #[inline(always)]
    pub(crate) fn note_move(&mut self, y: i8) {
        self.stall.restart_if(self.lock_delay.note_move(y));
    }
}

#[inline]
fn stall(rules: &Rules, gravity: &Gravity) -> Stall {
    Stall::new(if gravity.is_off() { NEVER } else { rules.stall_limit(gravity.speed()) })
}
