//! The site's queue of incoming garbage: what crosses on the wire, what is cancelled, and what rises.

use std::collections::VecDeque;

use super::events::BatchId;
use super::random::Random;

/// The frames from a batch's confirmation until it can rise.
const TRAVEL: u32 = 20;
const MOST_RISING: usize = 8;

/// What became of a batch, which the file does not say when it arrives.
#[derive(Clone, Copy, Default)]
pub(super) struct Fate {
    pub(super) hole: u8,
    /// The frame from which it can rise, if it was confirmed.
    pub(super) ready: Option<u32>,
}

pub(super) struct Batch {
    id: BatchId,
    pub(super) rows: u32,
    /// Its place among the fates.
    pub(super) number: usize,
}

pub(super) struct Garbage {
    pub(super) waiting: Vec<Batch>,
    pub(super) fates: Vec<Fate>,
    /// The holes of rows that are to rise one at a time.
    pub(super) feed: VecDeque<u8>,
    /// The number and rows of each batch that was sent, until the opponent has seen it.
    in_flight: VecDeque<(u32, u32)>,
    batches_sent: u32,
    pub(super) sent: u64,
    pub(super) received: u64,
    random: Random,
    hole: Option<u8>,
}

impl Garbage {
    pub(super) fn new(seed: f64) -> Self {
        Self {
            waiting: Vec::new(),
            fates: Vec::new(),
            feed: VecDeque::new(),
            in_flight: VecDeque::new(),
            batches_sent: 0,
            sent: 0,
            received: 0,
            random: Random::new(seed),
            hole: None,
        }
    }

    pub(super) fn rows(&self) -> u32 {
        self.waiting.iter().map(|batch| batch.rows).sum::<u32>() + self.feed.len() as u32
    }

    /// Batches that the sender had not seen cancel this one on the way. Returns whether any of it is left.
    pub(super) fn receive(&mut self, id: BatchId, mut rows: u32, seen: u32) -> bool {
        while let Some((number, crossing)) = self.in_flight.front_mut().filter(|_| rows > 0) {
            let common = if *number > seen { rows.min(*crossing) } else { 0 };
            (rows, *crossing) = (rows - common, *crossing - common);
            if *crossing == 0 || *number <= seen {
                self.in_flight.pop_front();
            }
        }
        if rows > 0 {
            self.waiting.push(Batch { id, rows, number: self.fates.len() });
            self.fates.push(Fate::default());
        }
        rows > 0
    }

    pub(super) fn confirm(&mut self, id: BatchId, frame: u32) {
        if let Some(batch) = self.waiting.iter().find(|batch| batch.id == id) {
            self.fates[batch.number].ready = Some(frame + TRAVEL);
            self.received += u64::from(batch.rows);
        }
    }

    /// Cancels with one batch of attack, and sends what is left of it.
    pub(super) fn attack(&mut self, rows: u32, is_opener: bool) {
        if rows == 0 {
            return;
        }
        let waiting = self.rows();
        let cancels_double = is_opener && u64::from(waiting) >= self.sent;
        self.cancel(if cancels_double { 2 * rows } else { rows });
        if rows > waiting {
            self.batches_sent += 1;
            self.in_flight.push_back((self.batches_sent, rows - waiting));
            self.sent += u64::from(rows - waiting);
        }
    }

    fn cancel(&mut self, mut rows: u32) {
        while rows > 0 && self.feed.pop_front().is_some() {
            rows -= 1;
        }
        while rows > 0 && !self.waiting.is_empty() {
            rows -= self.take(0, rows);
        }
    }

    /// The holes of the rows that a lock with no clear raises.
    pub(super) fn take_rising(&mut self, frame: u32) -> Vec<u8> {
        let mut holes = Vec::new();
        while holes.len() < MOST_RISING
            && let Some(index) = (self.waiting.iter()).position(|batch| {
                self.fates[batch.number].ready.is_some_and(|ready| ready <= frame)
            })
        {
            let drawn = self.random.below(10);
            let hole = *self.hole.get_or_insert(drawn);
            self.fates[self.waiting[index].number].hole = hole;
            holes.push(hole);
            self.take(index, 1);
        }
        holes
    }

    /// Takes up to `most` rows of a batch. The hole moves when a batch is used up.
    fn take(&mut self, index: usize, most: u32) -> u32 {
        let batch = &mut self.waiting[index];
        let rows = most.min(batch.rows);
        batch.rows -= rows;
        if batch.rows == 0 {
            self.waiting.remove(index);
            self.random.below(10);
            self.hole = Some(self.random.below(10));
        }
        rows
    }
}
