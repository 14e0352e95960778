//! Receiving garbage, cancelling it, and letting it rise.

use super::event::{Event, EventKind};
use super::parts::garbage::{Batch, Garbage};
use super::state::Game;

/// Garbage's hole was not in a column of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the hole must be in a column from 0 to {last}, not {hole}")]
pub struct GarbageError {
    hole: u8,
    last: u8,
}

impl Game {
    /// Garbage arrives, with its hole in column `hole`. It waits until attack cancels it or a piece
    /// locks without a clear. Beyond 48 waiting batches, the rows join the newest.
    pub fn receive_garbage(
        &mut self,
        rows: u8,
        hole: u8,
        mut on_event: impl FnMut(Event),
    ) -> Result<(), GarbageError> {
        if hole >= self.rules.board.width {
            return Err(GarbageError { hole, last: self.rules.board.width - 1 });
        }
        if rows > 0 && !self.is_over() {
            self.garbage.push(Batch { rows, hole });
            self.emit(&mut on_event, EventKind::GarbageReceived { rows, hole });
        }
        Ok(())
    }

    /// How many rows of garbage wait.
    pub fn waiting_garbage(&self) -> u32 {
        self.garbage.batches().map(|batch| u32::from(batch.rows)).sum()
    }

    pub(super) fn receive_attack(&mut self, rows: u32, hole: u8, on: &mut impl FnMut(Event)) {
        _ = self.receive_garbage(rows.try_into().unwrap_or(u8::MAX), hole, on);
    }

    #[inline(never)]
    pub(super) fn send_attack(&mut self, attack: u32, on: &mut impl FnMut(Event)) {
        let cancelled = self.garbage.cancel(attack);
        if cancelled > 0 {
            self.emit(on, EventKind::GarbageCancelled { rows: cancelled });
        }
        if attack > cancelled {
            self.emit(on, EventKind::AttackSent { rows: attack - cancelled });
        }
    }

    /// Raises all that waits. Returns whether every cell stayed on the board.
    #[inline(never)]
    pub(super) fn raise_garbage(&mut self, on: &mut impl FnMut(Event)) -> bool {
        let mut stayed = true;
        for Batch { rows, hole } in core::mem::replace(&mut self.garbage, Garbage::NONE).batches() {
            stayed &= self.stack.raise(rows, 1 << hole);
            self.emit(on, EventKind::GarbageRose { rows, hole });
        }
        stayed
    }
}
