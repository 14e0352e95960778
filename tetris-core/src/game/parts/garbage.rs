//! The garbage that waits.

use crate::board::MAX_HEIGHT;
use crate::checksum::Checksum;

/// More batches than this cannot all rise on any board.
const BATCHES: usize = MAX_HEIGHT as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Batch {
    pub(crate) rows: u8,
    pub(crate) hole: u8,
}

const NO_BATCH: Batch = Batch { rows: 0, hole: 0 };

/// The waiting batches, oldest first, and then empty ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Garbage([Batch; BATCHES]);

impl Garbage {
    pub(crate) const NONE: Self = Self([NO_BATCH; _]);

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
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
    pub(crate) fn cancel(&mut self, attack: u32) -> u32 {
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

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let Self(_) = self;
        sum.add([self.batches().count() as u64]);
        sum.add(self.batches().map(|Batch { rows, hole }| u64::from(rows) | u64::from(hole) << 8));
    }
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::string::String;

    use super::{BATCHES, Batch, Garbage};
    use crate::forms::impossible::possible;
    use crate::game::form::GameForm;

    impl Garbage {
        pub(crate) fn store(&self, form: &mut GameForm) {
            let Self(_) = self;
            form.garbage = self.batches().map(|Batch { rows, hole }| (rows, hole)).collect();
        }

        pub(crate) fn restore(form: &GameForm) -> Result<Self, String> {
            let mut garbage = Self::NONE;
            possible(form.garbage.len() <= BATCHES, "amount of garbage")?;
            for &(rows, hole) in &form.garbage {
                possible(rows > 0 && hole < form.rules.board.width, "garbage")?;
                garbage.push(Batch { rows, hole });
            }
            Ok(garbage)
        }
    }
}
