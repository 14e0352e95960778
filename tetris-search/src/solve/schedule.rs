//! Whether hold lets the pieces of one queue be played in a wanted order.
//!
//! Pieces are played as they come, except that one at a time may *wait* in hold while those after it
//! *pass*. To play the last of `TIO` before the first, T waits and both I and O pass.

use super::error::MAX_PIECES;
use super::field::set_bits;

/// Places in the queue, as bits.
pub(super) type PlaceSet = u32;

/// The least use of hold that meets every demand so far.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    has_hold: bool,
    /// The places whose pieces have no use yet.
    unused: PlaceSet,
    waiting: PlaceSet,
    passing: PlaceSet,
    /// For each place, those that must be played after it.
    followers: [PlaceSet; MAX_PIECES + 1],
}

impl Schedule {
    /// For playing this many pieces. There is one place more, for the piece that is left over. Without
    /// hold, or if the queue ends sooner, no piece is there.
    pub(super) fn new(pieces: usize, has_hold: bool) -> Self {
        let unused = (2 << pieces) - 1;
        Self { has_hold, unused, waiting: 0, passing: 0, followers: [0; MAX_PIECES + 1] }
    }

    pub(super) fn unused(&self) -> PlaceSet {
        self.unused
    }

    /// The places that could be the one left over. It stays in hold to the end, so it comes after all
    /// that wait.
    pub(super) fn spare(&self) -> PlaceSet {
        self.unused & !self.passing & PlaceSet::MAX << (2 * self.waiting + 1).ilog2()
    }

    /// With the piece at `place` played after all of `earlier` and before all of `later`, if it can be.
    #[inline]
    pub(super) fn with(&self, place: usize, earlier: PlaceSet, later: PlaceSet) -> Option<Self> {
        let own: PlaceSet = 1 << place;
        let (mut waiting, mut passing) = (self.waiting, self.passing);
        if earlier > own {
            waiting |= own;
            passing |= after_up_to(place as u32, earlier.ilog2());
        }
        let overtaken = later & (own - 1);
        if overtaken != 0 {
            waiting |= overtaken;
            passing |= after_up_to(overtaken.trailing_zeros(), place as u32);
        }
        if waiting & passing != 0 || waiting != 0 && !self.has_hold {
            return None;
        }
        let mut next = Self { unused: self.unused & !own, waiting, passing, ..*self };
        if next.spare() == 0 {
            return None;
        }
        next.followers[place] = later;
        set_bits(earlier.into()).for_each(|first| next.followers[first] |= own);
        let is_in_time = |waiter| next.passers_of(waiter) & next.followers[waiter] == 0;
        set_bits(waiting.into()).all(is_in_time).then_some(next)
    }

    /// Every place that a queue can have, in the order of play.
    pub(super) fn order(&self) -> impl Iterator<Item = usize> {
        (0..=MAX_PIECES)
            .filter(|place| self.passing & 1 << place == 0)
            .flat_map(|place| set_bits(self.passers_of(place).into()).chain([place]))
    }

    /// The unbroken run of passing places that comes just after this one. Adding one at its start
    /// carries through it, and so clears just those bits.
    fn passers_of(&self, place: usize) -> PlaceSet {
        self.passing & !(self.passing + (2 << place))
    }
}

/// The places after `first`, up to and with `last`.
fn after_up_to(first: u32, last: u32) -> PlaceSet {
    (2 << last) - (2 << first)
}
