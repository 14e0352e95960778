//! Notices a lock by timer. A hard drop just after one was meant for the piece that has gone.

use std::time::Duration;

use tetris_core::{Event, EventKind, Game};

#[derive(Default)]
pub(super) struct DropGuard {
    /// Whether the piece in play has been hard dropped. Under some rules it locks later.
    was_dropped: bool,
    locked_by_timer_at: Option<u64>,
}

impl DropGuard {
    /// `by_time` is whether the event came of time passing, and not of an input.
    pub(super) fn note(&mut self, event: Event, by_time: bool) {
        match event.kind() {
            EventKind::HardDropped { .. } => self.was_dropped = true,
            EventKind::Locked { .. } => {
                let was_dropped = std::mem::take(&mut self.was_dropped);
                self.locked_by_timer_at = (by_time && !was_dropped).then_some(event.tick());
            }
            _ => {}
        }
    }

    /// Whether a piece locked by timer less than `length` ago.
    pub(super) fn is_up(&self, game: &Game, length: Duration) -> bool {
        let since = self.locked_by_timer_at.and_then(|tick| game.tick().checked_sub(tick));
        since.is_some_and(|ticks| game.rules().tick_rate().duration(ticks) < length)
    }
}
