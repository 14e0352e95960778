//! A position in a search, where garbage rises with a hole that nobody has seen.

use tetris_core::{Game, GameOver, Lock, Mode, Placement, Position, Rules, Tile};

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) position: Position,
    /// The lowest rows, which rose during the search. Their hole is a guess, so no plan may use it.
    pub(super) unseen_rows: i32,
    /// In a dig, how many of the lowest rows are garbage. Those that come back under them are left out.
    pub(super) garbage_rows: Option<u8>,
    /// The rows that end a sprint, or the garbage rows that end a dig.
    pub(super) lines_left: u16,
}

impl Node {
    pub(super) fn new(position: Position) -> Self {
        Self { position, unseen_rows: 0, garbage_rows: None, lines_left: u16::MAX }
    }

    /// A position of `game`, with the rows that end it if it is a race.
    pub(super) fn in_game(game: &Game, position: Position, is_digging: bool) -> Self {
        let has_garbage = |&y: &i32| {
            (0..game.board().width()).any(|x| game.stack().tile(x, y) == Some(Tile::GARBAGE))
        };
        let highest = (0..game.board().stack_height()).rfind(has_garbage);
        let is_race = match game.mode() {
            Mode::Dig { .. } => is_digging,
            Mode::Sprint { .. } => !is_digging,
            _ => false,
        };
        let lines_left =
            game.lines_left().filter(|_| is_race).and_then(|left| left.try_into().ok());
        Self {
            garbage_rows: is_digging.then(|| highest.map_or(0, |y| y as u8 + 1)),
            lines_left: lines_left.unwrap_or(u16::MAX),
            ..Self::new(position)
        }
    }

    /// How many of a lock's rows are a dig's garbage.
    #[inline(always)]
    pub(super) fn garbage_in(&self, lock: &Lock) -> u8 {
        let floor = i32::from(self.garbage_rows.unwrap_or(0));
        lock.rows().iter().filter(|&y| y < floor).count() as u8
    }

    /// The end of a race counts as the last level: both are won.
    #[inline(always)]
    pub(super) fn ending(&self) -> Option<GameOver> {
        if self.lines_left == 0 {
            Some(GameOver::LastLevel)
        } else {
            self.position.check_game_over()
        }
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
            self.garbage_rows = self.garbage_rows.map(|rows| rows.saturating_add(1));
            // The hole goes under the tallest column, where it is least in the way of the plan.
            let board = position.board();
            board.row(board.stack_height() - 1).trailing_zeros() as i32
        });
        self.position.let_garbage_arrive();
        if lock.lines() > 0 {
            let dug = self.garbage_in(&lock);
            let counted = self.garbage_rows.map_or(lock.lines() as u16, |_| dug.into());
            self.garbage_rows = self.garbage_rows.map(|rows| rows - dug);
            self.lines_left = self.lines_left.saturating_sub(counted);
        }
        lock
    }

    /// Equal for the same position, however it was reached.
    pub(super) fn key(&self) -> u64 {
        self.position.key().wrapping_add(self.unseen_rows as u64)
    }
}
