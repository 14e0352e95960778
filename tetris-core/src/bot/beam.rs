//! The sequences of placements that a search keeps.

use crate::{Placement, Position};

pub(super) const MAX_WIDTH: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) position: Position,
    pub(super) first: Placement,
    pub(super) rewards: i64,
    pub(super) worth: i64,
}

/// The best lines so far, best first. Of equals, the first found stays ahead.
pub(super) struct Beam<const ROOM: usize> {
    lines: [Option<Line>; ROOM],
    len: usize,
    width: usize,
}

impl<const ROOM: usize> Beam<ROOM> {
    pub(super) fn new(width: usize) -> Self {
        Self { lines: [None; ROOM], len: 0, width: width.min(ROOM) }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &Line> {
        self.lines[..self.len].iter().flatten()
    }

    pub(super) fn wants(&self, worth: i64) -> bool {
        self.lines[self.width - 1].as_ref().is_none_or(|worst| worth > worst.worth)
    }

    /// Carries over a line that can go no further.
    pub(super) fn keep(&mut self, line: &Line) {
        if self.wants(line.worth) {
            self.insert(*line);
        }
    }

    pub(super) fn insert(&mut self, line: Line) {
        // Two orders of the same placements would crowd out a different idea.
        if self.lines().any(|other| other.worth == line.worth && other.position == line.position) {
            return;
        }
        let place = self.lines().take_while(|other| other.worth >= line.worth).count();
        self.len = self.width.min(self.len + 1);
        self.lines.copy_within(place..self.len - 1, place + 1);
        self.lines[place] = Some(line);
    }
}
