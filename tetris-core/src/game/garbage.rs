//! Garbage that waits, is cancelled, and rises.

use super::{Event, EventKind, Game};
use crate::board::MAX_HEIGHT;

/// More batches than this cannot all rise on any board.
pub(crate) const BATCHES: usize = MAX_HEIGHT as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Batch {
    pub(crate) rows: u8,
    pub(crate) hole: u8,
}

const NO_BATCH: Batch = Batch { rows: 0, hole: 0 };

/// The waiting batches, oldest first, and then empty ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Garbage([Batch; BATCHES]);

/// Garbage's hole was not in a column of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the hole must be in a column from 0 to {last}, not {hole}")]
pub struct GarbageError {
    hole: u8,
    last: u8,
}

impl Garbage {
    pub(crate) const NONE: Self = Self([NO_BATCH; _]);

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0[0].rows == 0
    }

    pub(crate) fn batches(&self) -> impl Iterator<Item = Batch> + '_ {
        self.0.iter().copied().take_while(|batch| batch.rows > 0)
    }

    /// With no room for another batch, the rows join the newest.
    pub(crate) fn push(&mut self, batch: Batch) {
        match self.0.iter_mut().find(|slot| slot.rows == 0) {
            Some(slot) => *slot = batch,
            None => self.0[BATCHES - 1].rows = self.0[BATCHES - 1].rows.saturating_add(batch.rows),
        }
    }

    /// Cancels the oldest rows, and returns how many.
    pub(super) fn cancel(&mut self, attack: u32) -> u32 {
        let mut left = attack;
        while left > 0 && !self.is_empty() {
            let rows = left.min(self.0[0].rows.into());
            left -= rows;
            self.0[0].rows -= rows as u8;
            if self.is_empty() {
                self.0[0] = NO_BATCH;
                self.0.rotate_left(1);
            }
        }
        attack - left
    }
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
        if hole >= self.rules.width {
            return Err(GarbageError { hole, last: self.rules.width - 1 });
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
            stayed &= self.stack.raise(rows, hole);
            self.emit(on, EventKind::GarbageRose { rows, hole });
        }
        stayed
    }
}
