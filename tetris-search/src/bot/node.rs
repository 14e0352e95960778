//! A position in a search, where garbage rises with a hole that nobody has seen.

use tetris_core::{Lock, Placement, Position, Rules};

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) position: Position,
    /// The lowest rows, which rose during the search. Their hole is a guess, so no plan may use it.
    pub(super) unseen_rows: i32,
}

impl Node {
    pub(super) fn new(position: Position) -> Self {
        Self { position, unseen_rows: 0 }
    }

    #[inline]
    pub(super) fn allows(&self, placement: Placement) -> bool {
        placement.cells().bottom() >= self.unseen_rows
    }

    /// Locks a piece, and lets garbage rise. What was on its way has arrived by the lock after.
    #[inline(always)]
    pub(super) fn play(&mut self, rules: &Rules, placement: Placement) -> Lock {
        let lock = self.position.play_with_garbage(rules, placement, |position| {
            self.unseen_rows += 1;
            // The hole goes under the tallest column, where it is least in the way of the plan.
            let board = position.board();
            board.row(board.stack_height() - 1).trailing_zeros() as i32
        });
        self.position.let_garbage_arrive();
        lock
    }

    /// Equal for the same position, however it was reached.
    pub(super) fn key(&self) -> u64 {
        self.position.key().wrapping_add(self.unseen_rows as u64)
    }
}
