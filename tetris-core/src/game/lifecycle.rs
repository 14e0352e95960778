//! A piece's entry and its lock, and the end of the game.

use super::{Event, EventKind, Falling, Game, Mode, Pace, Phase};
use crate::placement::{ActivePiece, GameOver, LastMove, lock};
use crate::rules::randomizer::Dealt;
use crate::rules::{BlockOut, GravityTimer};

/// Under some rules pieces clear themselves for ever. This keeps `advance(u64::MAX)` finite.
pub(crate) const MAX_IDLE_LOCKS: u16 = 1000;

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
        (self.phase, self.falling) = (Phase::Falling, Falling::new(piece));
        if self.rules.gravity_timer == GravityTimer::Piece {
            self.gravity = 0;
        }
        self.buttons.start_piece();
        self.feel_ground();
        self.emit(on, EventKind::Entered { piece });
    }

    /// Every lock but a hard drop's. It ends a held soft drop, which would else lock a run of pieces.
    #[inline(never)]
    pub(super) fn lock_piece(&mut self, on: &mut impl FnMut(Event)) {
        self.buttons.dropping = false;
        self.lock_at(self.falling.piece, self.falling.last_move, on);
    }

    #[inline(always)]
    pub(super) fn lock_at(
        &mut self,
        piece: ActivePiece,
        last_move: LastMove,
        on: &mut impl FnMut(Event),
    ) {
        if self.rules.block_out == BlockOut::Lock && self.board().coincides(piece.cells()) {
            return self.end(GameOver::BlockOut, on);
        }
        if self.buttons.pushes > 1 {
            self.tally
                .add_points(u64::from(self.buttons.pushes - 1) * u64::from(self.rules.push_points));
        }

        let (level, top) = (
            self.tally.level,
            self.board().top.max(piece.cells().y() as u8 + piece.cells().rows()),
        );
        let spin = piece.spin(&self.rules, self.board(), last_move);
        let lock = lock(&self.rules, &mut self.stack.board, &mut self.tally, piece, spin);
        self.stack.tiles.paint(piece.cells(), piece.piece());
        if self.rules.hidden_cells_vanish && top > self.rules.visible_height {
            self.stack.tiles.cut_at(self.rules.visible_height);
        }
        self.pieces = self.pieces.saturating_add(1);
        self.idle_locks += 1;
        self.hold_used = false;
        self.emit(on, EventKind::Locked { lock, score: self.tally.score });

        let (cleared, mut over) = (lock.lines() > 0, lock.game_over);
        if lock.attack() > 0 {
            self.send_attack(lock.attack(), on);
        }
        if cleared {
            self.stack.tiles.destroy(lock.rows(), top);
            if self.tally.level != level {
                self.reach_level(on);
            }
            if matches!(self.mode, Mode::Sprint { lines } if self.tally.lines >= lines) {
                over = Some(GameOver::GoalReached);
            }
        } else if !self.garbage.is_empty() && over.is_none() && !self.raise_garbage(on) {
            over = Some(GameOver::GarbageOut);
        }
        if let Some(reason) =
            over.or((self.idle_locks >= MAX_IDLE_LOCKS).then_some(GameOver::Unattended))
        {
            return self.end(reason, on);
        }

        match self.rules.delay_after_lock(self.tick, || piece.origin(&self.rules).1, cleared) {
            0 => self.enter_next(on),
            ticks => {
                (self.phase, self.falling, self.entry_wait) = (Phase::Waiting, Falling::NONE, ticks)
            }
        }
    }

    #[cold]
    fn reach_level(&mut self, on: &mut impl FnMut(Event)) {
        self.pace = Pace::new(&self.rules, self.tally.level, self.mode, self.handling);
        self.gravity %= self.pace.period;
        self.emit(on, EventKind::LevelReached { level: self.tally.level });
    }

    #[cold]
    pub(super) fn end(&mut self, reason: GameOver, on: &mut impl FnMut(Event)) {
        (self.phase, self.falling, self.entry_wait) = (Phase::Over(reason), Falling::NONE, 0);
        self.emit(on, EventKind::GameOver { reason });
    }
}
