//! The parts of a game that its actions and its timers share.

use core::time::Duration;

use super::{Handling, Mode};
use crate::placement::{ActivePiece, GameOver, LastMove};
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Falling,
    Frozen,
    Waiting,
    Over(GameOver),
}

/// The piece in play and its timers. It is [`Falling::NONE`] when there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Falling {
    pub(crate) piece: ActivePiece,
    pub(crate) last_move: LastMove,
    pub(crate) grounded: bool,
    pub(crate) has_been_grounded: bool,
    /// The lowest row that its bottom cell has reached.
    pub(crate) lowest: i8,
    pub(crate) resets: u8,
    pub(crate) lock_timer: u16,
    /// Ticks since it last got lower.
    pub(crate) stalled: u64,
}

impl Falling {
    pub(crate) const NONE: Self = Self::new(ActivePiece::BLANK);

    #[inline(always)]
    pub(super) fn go_to(&mut self, piece: ActivePiece, last_move: LastMove) {
        let bottom = piece.cells().y();
        self.stalled = core::hint::select_unpredictable(bottom < self.lowest, 0, self.stalled);
        (self.piece, self.last_move, self.lowest) = (piece, last_move, self.lowest.min(bottom));
    }

    #[inline]
    pub(crate) const fn new(piece: ActivePiece) -> Self {
        Self {
            piece,
            last_move: LastMove::Other,
            grounded: false,
            has_been_grounded: false,
            lowest: piece.cells().y(),
            resets: 0,
            lock_timer: 0,
            stalled: 0,
        }
    }
}

/// Lengths of time that follow from the rules, level, mode and handling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pace {
    pub(crate) period: u64,
    pub(crate) stall_limit: u64,
    pub(crate) last_tick: u64,
    pub(crate) repeat_delay: u32,
    pub(crate) repeat_interval: u32,
}

impl Pace {
    #[inline]
    pub(crate) fn new(rules: &Rules, level: u32, mode: Mode, handling: Handling) -> Self {
        let (period, rate) = (rules.gravity_period(level), rules.tick_rate);
        Self {
            period,
            stall_limit: rules.stall_limit(period),
            last_tick: match mode {
                Mode::Ultra { seconds } => rate.ticks(Duration::from_secs(seconds.into())),
                _ => u64::MAX,
            },
            repeat_delay: rate.ticks_in_millis(handling.repeat_delay()),
            repeat_interval: rate.ticks_in_millis(handling.repeat_interval()),
        }
    }
}
