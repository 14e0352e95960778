//! The pieces that have yet to enter.

use super::{Game, SupplyError};
use crate::piece::Piece;
use crate::rules::Rules;
use crate::rules::randomizer::{Dealer, Dealt};

pub(crate) const CAPACITY: usize = 64;

/// A ring of pieces, filled by a dealer or else by the caller.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Queue {
    ring: [Dealt; CAPACITY],
    head: u8,
    len: u8,
    pub(crate) dealer: Dealer,
    pub(crate) supplied: bool,
}

impl PartialEq for Queue {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
            && self.dealer == other.dealer
            && self.supplied == other.supplied
    }
}

impl Queue {
    #[inline]
    pub(crate) fn new(dealer: Dealer, supplied: bool) -> Self {
        Self { ring: [Dealt::BLANK; _], head: 0, len: 0, dealer, supplied }
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Dealt> + '_ {
        (0..self.len).map(|index| self.ring[usize::from(self.head.wrapping_add(index)) % CAPACITY])
    }

    #[inline]
    pub(crate) fn room(&self) -> usize {
        CAPACITY - usize::from(self.len)
    }

    /// The caller has checked that there is room.
    #[inline]
    pub(crate) fn push(&mut self, dealt: Dealt) {
        self.ring[usize::from(self.head.wrapping_add(self.len)) % CAPACITY] = dealt;
        self.len += 1;
    }

    /// Takes the next piece, and leaves enough behind it to fill the previews.
    #[inline(always)]
    pub(super) fn take(&mut self, rules: &Rules) -> Option<Dealt> {
        if self.len <= rules.previews && !self.supplied {
            self.refill(rules);
        }
        self.len = self.len.checked_sub(1)?;
        let dealt = self.ring[usize::from(self.head) % CAPACITY];
        self.head = self.head.wrapping_add(1);
        Some(dealt)
    }

    fn refill(&mut self, rules: &Rules) {
        let (head, mut len) = (usize::from(self.head), self.len);
        while len <= rules.previews {
            self.dealer.deal(rules, |dealt| {
                self.ring[(head + usize::from(len)) % CAPACITY] = dealt;
                len += 1;
            });
        }
        self.len = len;
    }
}

impl Game {
    /// Adds a piece to the end of a supplied queue. See [`Setup::queue`](super::Setup::queue).
    pub fn supply(&mut self, piece: Piece) -> Result<(), SupplyError> {
        if self.supply_room() == 0 {
            return Err(SupplyError);
        }
        self.queue.push(Dealt::new(piece, 0));
        self.idle_locks = 0;
        Ok(())
    }

    /// Whether the caller supplies the pieces, in place of the rules' randomizer.
    pub fn has_supplied_queue(&self) -> bool {
        self.queue.supplied
    }

    /// How many more pieces [`Game::supply`] would take now: at most 64, and 0 if the game deals its
    /// own or is over.
    pub fn supply_room(&self) -> usize {
        if self.queue.supplied && !self.is_over() { self.queue.room() } else { 0 }
    }
}
