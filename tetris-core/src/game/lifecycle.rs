//! A piece's entry and its lock, and the end of the game.
//!
//! Every piece comes in through `enter` and goes through `lock_at`. A part that must know of either
//! is told there.

use super::event::{Event, EventKind};
use super::parts::falling::{Falling, Phase};
use super::state::Game;
use crate::placement::{ActivePiece, GameOver, LastMove, Lock, lock};
use crate::rules::BlockOut;
use crate::rules::randomizer::Dealt;

impl Game {
    #[inline(always)]
    pub(super) fn enter_next(&mut self, on: &mut impl FnMut(Event)) {
        match self.queue.take(&self.rules) {
            Some(dealt) => self.enter(dealt, on),
            None => self.end(GameOver::QueueEmpty, on),
        }
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, dealt: Dealt, on: &mut impl FnMut(Event)) {
        let Some(piece) = ActivePiece::enter(&self.rules, self.board(), dealt) else {
            return self.end(GameOver::BlockOut, on);
        };
        (self.phase, self.falling) = (Phase::Falling, Falling::in_air(piece, LastMove::Other));
        self.timers.start_piece(&self.rules, piece);
        self.buttons.start_piece();
        self.feel_ground();
        self.emit(on, EventKind::Entered { piece });
    }

    /// Locks the piece where it is. This is every lock but a hard drop's.
    #[inline(never)]
    pub(super) fn lock_piece(&mut self, on: &mut impl FnMut(Event)) {
        self.buttons.repeat.suspend_drop();
        self.lock_at(self.falling.piece, self.falling.last_move, on);
    }

    #[inline(always)]
    pub(super) fn lock_at(
        &mut self,
        piece: ActivePiece,
        last_move: LastMove,
        on: &mut impl FnMut(Event),
    ) {
        if self.rules.block_out() == BlockOut::Lock && self.board().coincides(piece.cells()) {
            return self.end(GameOver::BlockOut, on);
        }
        let (tally, pushed_rows) = (&mut self.progress.tally, self.buttons.sampler.pushed_rows());
        if pushed_rows > 0 {
            tally.add_points(u64::from(pushed_rows) * u64::from(self.rules.push_points()));
        }
        let (level, spin) = (tally.level, piece.spin(&self.rules, self.stack.board(), last_move));
        let lock = lock(&self.rules, &mut self.stack, tally, piece, spin);
        self.progress.note_lock();
        self.hold.note_lock();
        self.emit(on, EventKind::Locked { lock, score: self.score() });

        if let Some(reason) = self.follow_lock(&lock, level, on) {
            return self.end(reason, on);
        }
        match self.rules.delay_after_lock(
            self.tick(),
            || piece.origin(&self.rules).1,
            lock.lines() > 0,
        ) {
            0 => self.enter_next(on),
            ticks => self.remove_piece(Phase::Waiting, ticks),
        }
    }

    /// Garbage, the level and the mode's goal, after a lock. Returns why the game ends, if it does.
    #[inline(always)]
    fn follow_lock(
        &mut self,
        lock: &Lock,
        level_before: u32,
        on: &mut impl FnMut(Event),
    ) -> Option<GameOver> {
        if lock.attack() > 0 {
            self.send_attack(lock.attack(), on);
        }
        if lock.lines() > 0 {
            if self.level() != level_before {
                self.reach_level(on);
            }
            if self.mode.lines().is_some_and(|goal| self.lines() >= goal) {
                return Some(GameOver::GoalReached);
            }
        } else if !self.garbage.is_empty() && lock.game_over.is_none() && !self.raise_garbage(on) {
            return Some(GameOver::GarbageOut);
        }
        lock.game_over.or(self.progress.is_unattended().then_some(GameOver::Unattended))
    }

    #[cold]
    fn reach_level(&mut self, on: &mut impl FnMut(Event)) {
        self.timers.set_level(&self.rules, self.progress.tally.level);
        self.emit(on, EventKind::LevelReached { level: self.level() });
    }

    #[cold]
    pub(super) fn end(&mut self, reason: GameOver, on: &mut impl FnMut(Event)) {
        self.remove_piece(Phase::Over(reason), 0);
        self.emit(on, EventKind::GameOver { reason });
    }

    #[inline(always)]
    fn remove_piece(&mut self, phase: Phase, entry_delay: u32) {
        (self.phase, self.falling) = (phase, Falling::NONE);
        self.timers.end_piece(entry_delay);
    }
}
