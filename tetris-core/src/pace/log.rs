//! The groups that a search has reached, in order. It is both the queue and the record of routes.

use super::field::ROWS;
use super::group::{Group, Places};
use super::steps::{Effort, Steps};

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) group: Group,
    /// The first entry that led here. Later ones may have added places.
    pub(super) parent: u32,
    /// The entry before this in its bucket, or 0. Entry 0 is an opening, and those are in no bucket.
    older: u32,
    /// Groups can stand in for each other only if this is the same: their row, stage and place in the
    /// cycle of beats.
    key: u32,
}

impl Entry {
    pub(super) const EMPTY: Self = Self { group: Group::EMPTY, parent: 0, older: 0, key: 0 };
}

/// What makes a place not worth another visit.
#[expect(clippy::large_enum_variant, reason = "a search has only one, and no heap")]
enum Pruning {
    /// Any visit before, at the same stage.
    Seen([[Places; ROWS]; 3]),
    /// A visit whose timers were no worse, a whole number of cycles away.
    Outlasted {
        cycle: u32,
        /// Each beat before this one is unlike any other, since gravity has yet to change.
        steady_from: u32,
        /// A piece that is behind another can catch up by a soft drop on the next beat, if it has stalled
        /// for fewer ticks than this. It is 0 where there are no such drops.
        catches_up_within: u64,
    },
}

pub(super) struct Log<'a> {
    entries: &'a mut [Entry],
    len: usize,
    /// How many have been taken from the queue.
    taken: usize,
    /// The newest entry of each bucket. Their number is a power of two, and at least 256.
    newest: &'a mut [u32],
    pruning: Pruning,
    /// Whether a group was dropped for lack of room.
    pub(super) is_full: bool,
}

impl<'a> Log<'a> {
    #[inline]
    pub(super) fn new(
        entries: &'a mut [Entry],
        newest: &'a mut [u32],
        steps: &Steps<'_>,
        effort: Effort,
    ) -> Self {
        let pruning = if effort == Effort::Exact {
            let Steps { time, beats, soft_drop_restarts, .. } = steps;
            let cycle = if steps.only_resets_count { 1 } else { beats.cycle() };
            let cycle = cycle.try_into().unwrap_or(u32::MAX);
            // With soft drops, a piece can always do what it could do later under more gravity.
            let steady_from = match time.grows() && !soft_drop_restarts && !steps.only_resets_count
            {
                true => u32::MAX,
                false if time.waits_until > 0 => beats.first_from(time.waits_until),
                false => 0,
            };
            let spare = time.gravity.stall_limit.saturating_sub(beats.gap() + 1);
            Pruning::Outlasted {
                cycle,
                steady_from,
                catches_up_within: if *soft_drop_restarts { spare } else { 0 },
            }
        } else {
            Pruning::Seen([[0; ROWS]; 3])
        };
        Self { entries, len: 0, taken: 0, newest, pruning, is_full: false }
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries[..self.len]
    }

    /// Adds an opening. They come before all else.
    pub(super) fn open(&mut self, group: Group) {
        self.entries[self.len] = Entry { group, ..Entry::EMPTY };
        self.len += 1;
    }

    /// The next group to follow, and its index.
    #[inline]
    pub(super) fn take(&mut self) -> Option<(usize, Group)> {
        loop {
            let group = self.entries().get(self.taken)?.group;
            self.taken += 1;
            if group.places != 0 {
                return Some((self.taken - 1, group));
            }
        }
    }

    /// Adds what is new of a group that follows the one last taken.
    #[inline(always)]
    pub(super) fn add(&mut self, mut group: Group) {
        let row = (group.y as u32) << 2 | group.stage as u32;
        let (key, bucket, mut twin);
        match self.pruning {
            Pruning::Seen(ref mut seen) => {
                let seen = &mut seen[group.stage as usize][group.y as usize];
                group.places &= !*seen;
                if group.places == 0 {
                    return;
                }
                *seen |= group.places;
                (key, bucket) = (row, row as usize);
                twin = self.newest[bucket] as usize;
                while twin >= self.taken && !self.entries[twin].group.is_like(&group) {
                    twin = self.entries[twin].older as usize;
                }
            }
            Pruning::Outlasted { cycle, steady_from, catches_up_within } => {
                let beat = group
                    .beat
                    .checked_sub(steady_from)
                    .map_or(group.beat, |later| steady_from + later % cycle);
                key = beat << 8 | row;
                let progress = if catches_up_within > 0 { 0 } else { group.timers.fallen as u32 };
                let hash = (key ^ progress.rotate_left(14)).wrapping_mul(0x9e37_79b1);
                bucket = (hash >> (32 - self.newest.len().trailing_zeros())) as usize;
                let covers = |one: &Group, other: &Group| {
                    one.outlasts(other)
                        && (one.timers.fallen == other.timers.fallen
                            || (one.timers.fallen < other.timers.fallen
                                && one.timers.stalled < catches_up_within))
                };
                twin = 0;
                let mut index = self.newest[bucket] as usize;
                while index != 0 {
                    let entry = &mut self.entries[index];
                    if entry.key == key {
                        if entry.group.places & group.places != 0 && covers(&entry.group, &group) {
                            group.places &= !entry.group.places;
                            if group.places == 0 {
                                return;
                            }
                        }
                        if index >= self.taken && covers(&group, &entry.group) {
                            entry.group.places &= !group.places;
                            twin = if entry.group.is_like(&group) { index } else { twin };
                        }
                    }
                    index = entry.older as usize;
                }
            }
        }
        if twin >= self.taken {
            self.entries[twin].group.places |= group.places;
        } else if let Some(entry) = self.entries.get_mut(self.len) {
            *entry =
                Entry { group, parent: self.taken as u32 - 1, older: self.newest[bucket], key };
            self.newest[bucket] = self.len as u32;
            self.len += 1;
        } else {
            self.is_full = true;
        }
    }
}
