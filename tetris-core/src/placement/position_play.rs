//! Playing a placement in a position: its lock, the garbage after it, and the next piece's entry.

use super::active::{ActivePiece, LastMove, MaybePiece};
use super::game_over::GameOver;
use super::list::Placement;
use super::lock::{Bare, lock};
use super::lock_result::Lock;
use super::position::{IllegalPlacement, Position};
use crate::rules::Rules;
use crate::rules::randomizer::Dealt;

/// Gives the hole of the next row of garbage to rise.
type GuessHole<'a> = &'a mut dyn FnMut(&Position) -> i32;

impl Position {
    /// Locks a listed placement, and brings in the next piece if it is known. No garbage rises.
    ///
    /// It trusts that the placement can be reached; [`Position::try_play`] checks. One that is not
    /// even on the board ends the game.
    ///
    /// ```
    /// use tetris_core::{Game, Rules};
    ///
    /// let game = Game::new(Rules::guideline(), 1);
    /// let (rules, mut position) = (game.rules(), game.position());
    /// let next = position.next_pieces().next();
    /// let placement = position.placements(rules).iter().next().unwrap();
    /// let lock = position.play(rules, placement);
    /// assert_eq!(lock.cells(), placement.cells());
    /// assert_eq!(position.active().map(|active| active.piece()), next);
    /// ```
    #[inline(always)]
    pub fn play(&mut self, rules: &Rules, placement: Placement) -> Lock {
        if !self.prepare_to_lock(placement) || self.lock_quietly(rules, placement) {
            return Lock::nothing(placement.piece);
        }
        self.lock_by_rule(rules, placement, None)
    }

    /// [`Position::play`], with garbage rising as it does in a game: after a lock with no clear, and before
    /// the next piece enters.
    ///
    /// A player cannot know the holes, so `hole` is asked for your guess before each row, with the position
    /// as it is then. A hole beyond a wall counts as the column beside that wall.
    ///
    /// ```
    /// use tetris_core::{Game, Rules};
    ///
    /// let game = Game::new(Rules::guideline(), 1);
    /// let mut position = game.position().with_waiting_garbage(2);
    /// let placement = position.placements(game.rules()).iter().next().unwrap();
    /// position.play_with_garbage(game.rules(), placement, |_position| 0);
    /// assert!(position.board().to_string().ends_with(".#########\n.#########\n"));
    /// ```
    #[inline(always)]
    pub fn play_with_garbage(
        &mut self,
        rules: &Rules,
        placement: Placement,
        mut hole: impl FnMut(&Self) -> i32,
    ) -> Lock {
        if self.garbage == self.travelling {
            self.play(rules, placement)
        } else if self.prepare_to_lock(placement) {
            self.lock_by_rule(rules, placement, Some(&mut hole))
        } else {
            Lock::nothing(placement.piece)
        }
    }

    /// Like [`Position::play`], but first checks that the piece can reach the placement. Use it for
    /// a placement that this position did not list. An illegal one changes nothing.
    ///
    /// ```
    /// use tetris_core::{Game, Rules, Spin};
    ///
    /// let game = Game::new(Rules::guideline(), 1);
    /// let (rules, mut position) = (game.rules(), game.position());
    /// let placement = position.placements(rules).iter().next().unwrap();
    /// assert!(position.try_play(rules, placement.with_spin(Spin::Full)).is_err());
    /// assert!(position.try_play(rules, placement).is_ok());
    /// ```
    pub fn try_play(
        &mut self,
        rules: &Rules,
        placement: Placement,
    ) -> Result<Lock, IllegalPlacement> {
        self.path(rules, placement).map(|_| self.play(rules, placement))
    }

    /// Raises the garbage that has arrived, up to the rules' [cap](Rules::garbage_cap), as if it had risen
    /// after the last lock. The piece in play then enters again. `hole` is your guess.
    ///
    /// ```
    /// use tetris_core::{Game, Rules};
    ///
    /// let game = Game::new(Rules::guideline(), 1);
    /// let mut position = game.position().with_waiting_garbage(2);
    /// position.raise_garbage(game.rules(), 0);
    /// assert_eq!(position.board().to_string(), ".#########\n.#########\n");
    /// assert_eq!(position.waiting_garbage(), 0);
    /// ```
    pub fn raise_garbage(&mut self, rules: &Rules, hole: i32) {
        let rows = rules.capped_garbage(self.arrived_garbage());
        if rows == 0 || self.over.is_some() {
            return;
        }
        if !self.raise_rows(rules, rows, &mut |_| hole) {
            self.end(GameOver::GarbageOut);
        } else if let Some(active) = self.active() {
            let state = active.facing().min(rules.shapes(active.piece()).entries.len() - 1);
            self.last_move = LastMove::Other;
            self.enter(rules, Dealt::new(active.piece(), state));
        }
    }

    /// Supposes that time has passed, so that all of the waiting garbage has arrived.
    #[inline]
    pub fn let_garbage_arrive(&mut self) {
        self.travelling = 0;
    }

    /// Uses hold if the placement does. Returns false, and ends the game, if it cannot be played at all.
    #[inline(always)]
    fn prepare_to_lock(&mut self, placement: Placement) -> bool {
        if self.over.is_some() || self.board.out_of_bounds(placement.cells()) {
            self.end(GameOver::BlockOut);
            return false;
        }
        if placement.uses_hold() {
            self.swap_hold();
        }
        true
    }

    #[inline(never)]
    pub(super) fn lock_by_rule(
        &mut self,
        rules: &Rules,
        placement: Placement,
        hole: Option<GuessHole>,
    ) -> Lock {
        let mut surface = Bare {
            board: &mut self.board,
            garbage_rows: &mut self.garbage_rows,
            attack_boost: &self.attack_boost,
        };
        let lock = lock(rules, &mut surface, &mut self.tally, placement.piece, placement.spin());
        if lock.attack() > 0 {
            self.cancel_garbage(lock.batches());
        }
        self.end_lock();
        if let Some(reason) = lock.game_over {
            self.end(reason);
        } else if let Some(hole) = hole
            && !self.raise_rows(rules, lock.rising_rows(rules, self.arrived_garbage()), hole)
        {
            self.end(GameOver::GarbageOut);
        } else if let Some(dealt) = self.take_next_after_lock(rules) {
            self.enter(rules, dealt);
        } else {
            self.active = MaybePiece::NONE;
        }
        lock
    }

    fn arrived_garbage(&self) -> u32 {
        (self.garbage - self.travelling).into()
    }

    fn cancel_garbage(&mut self, batches: [u32; 5]) {
        for batch in batches {
            self.garbage -= self.tally.spend_attack(batch, self.garbage.into()).0 as u16;
        }
        self.travelling = self.travelling.min(self.garbage);
    }

    /// Returns whether every cell stayed on the board.
    fn raise_rows(&mut self, rules: &Rules, rows: u32, hole: GuessHole) -> bool {
        let mut stayed = true;
        for _ in 0..rows {
            let hole = hole(self).clamp(0, self.board.width() - 1);
            stayed &= self.board.raise(1, 1 << hole);
            self.garbage -= 1;
            if rules.garbage_clear_attack() > 0 {
                self.garbage_rows.0 = self.garbage_rows.0 << 1 | 1;
            }
        }
        stayed
    }

    #[inline]
    pub(super) fn end_lock(&mut self) {
        self.tally.end_lock();
        self.hold.note_lock();
        self.last_move = LastMove::Other;
    }

    /// Puts the piece in play in hold, and gives the one that comes in its place, if that is known.
    #[inline]
    pub(super) fn swap_hold(&mut self) -> Option<Dealt> {
        let mut hold = self.hold;
        let incoming = hold.swap(self.active()?.piece(), || self.take_next());
        self.hold = hold;
        incoming
    }

    #[inline(always)]
    pub(super) fn take_next_after_lock(&mut self, rules: &Rules) -> Option<Dealt> {
        self.tally.count_piece(rules);
        self.take_next().or_else(|| self.hold.take_last())
    }

    #[inline]
    fn take_next(&mut self) -> Option<Dealt> {
        self.next_count = self.next_count.checked_sub(1)?;
        // The queue moves up as one word, and its last place is left blank.
        let queue = self.next.iter().rfold(0, |queue, dealt| queue << 8 | u64::from(dealt.0));
        for (dealt, byte) in self.next.iter_mut().zip((queue >> 8).to_le_bytes()) {
            *dealt = Dealt(byte);
        }
        Some(Dealt(queue as u8))
    }

    #[inline(never)]
    pub(super) fn enter(&mut self, rules: &Rules, dealt: Dealt) {
        self.active = ActivePiece::enter(rules, &self.board, dealt, None, self.combo()).into();
        if self.active().is_none() {
            self.end(GameOver::BlockOut);
        }
    }

    #[inline]
    fn end(&mut self, reason: GameOver) {
        self.active = MaybePiece::NONE;
        self.over.get_or_insert(reason);
    }
}
