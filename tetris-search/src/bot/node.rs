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

    #[inline(always)]
    pub(super) fn allows(&self, placement: Placement) -> bool {
        placement.cells().bottom() >= self.unseen_rows
    }

    /// Locks a piece, and then raises the waiting garbage unless rows were cleared, as a game does.
    #[inline(always)]
    pub(super) fn play(&mut self, rules: &Rules, placement: Placement) -> Lock {
        let lock = self.position.play(rules, placement);
        if self.position.waiting_garbage() > 0 && lock.lines() == 0 {
            self.raise_garbage(rules);
        }
        lock
    }

    /// The hole goes under the tallest column, where it is least in the way of the plan.
    #[inline(never)]
    fn raise_garbage(&mut self, rules: &Rules) {
        let (board, waiting) = (self.position.board(), self.position.waiting_garbage());
        let hole = board.row(board.stack_height() - 1).trailing_zeros();
        self.position.raise_garbage(rules, hole as i32);
        self.unseen_rows += (waiting - self.position.waiting_garbage()) as i32;
    }

    /// Equal for the same position, however it was reached.
    pub(super) fn key(&self) -> u64 {
        self.position.key().wrapping_add(self.unseen_rows as u64)
    }
}
