//! The lines of one length that wait to be tried, best first.

use std::collections::BinaryHeap;

use super::line::Line;

/// When this many wait, the worse half is dropped. That bounds a search's memory.
const ROOM: usize = 1 << 17;

#[derive(Clone, Debug)]
pub(super) struct Frontier {
    lines: BinaryHeap<Line>,
    /// The score of the best line that was dropped. No worse one is taken while better ones wait.
    cut: f32,
}

impl Frontier {
    pub(super) fn new() -> Self {
        Self { lines: BinaryHeap::new(), cut: f32::MIN }
    }

    #[inline]
    pub(super) fn push(&mut self, line: Line) {
        if line.score > self.cut {
            self.lines.push(line);
            if self.lines.len() == ROOM {
                self.drop_worse_half();
            }
        }
    }

    pub(super) fn pop(&mut self) -> Option<Line> {
        if self.lines.len() < ROOM / 4 {
            self.cut = f32::MIN;
        }
        self.lines.pop()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    #[cold]
    fn drop_worse_half(&mut self) {
        let mut lines = std::mem::take(&mut self.lines).into_vec();
        self.cut = lines.select_nth_unstable_by(ROOM / 2, |a, b| b.cmp(a)).1.score;
        lines.truncate(ROOM / 2);
        self.lines = lines.into();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frontier_stays_within_its_room_and_keeps_the_best() {
        let (mut frontier, count) = (Frontier::new(), 3 * ROOM);
        for index in 0..count {
            let mut line = Line::EMPTY;
            line.score = (index * 7919 % count) as f32;
            frontier.push(line);
            assert!(frontier.lines.capacity() <= ROOM);
        }
        for expected in (count - ROOM / 2..count).rev() {
            assert_eq!(frontier.pop().map(|line| line.score), Some(expected as f32));
        }
    }
}
