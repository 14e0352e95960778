//! A piece's entry and its lock, and the end of the game.
//!
//! Every piece comes in through `bring_into_play` and goes through `lock_at`. A part that must know of either
//! is told there.

use super::event::{Event, EventKind};
use super::mode::Mode;
use super::parts::falling::{Falling, Phase};
use super::state::Game;
use crate::action::{Action, ActionSet, Turn};
use crate::piece::Piece;
use crate::placement::{ActivePiece, GameOver, LastMove, Lock, Tiled, lock};
use crate::rows::Rows;
use crate::rules::randomizer::Dealt;
use crate::rules::{BlockOut, Buttons, LevelUp};
use crate::tile::{Tile, TileRow};

impl Game {
    #[inline(always)]
    pub(super) fn enter_first(&mut self) {
        match self.rules.first_entry_delay() {
            0 => self.enter_next(&mut |_| {}),
            ticks => self.remove_piece(Phase::Waiting, ticks.into()),
        }
    }

    /// The next piece enters, and under some rules raises the level. The game's first piece never does.
    #[inline(always)]
    pub(super) fn enter_after_lock(&mut self, on: &mut impl FnMut(Event)) {
        if self.rules.level_up() == LevelUp::Pieces
            && self.pieces() > 0
            && self.progress.tally.count_piece(&self.rules)
        {
            self.reach_level(on);
        }
        self.enter_next(on);
    }

    #[inline(always)]
    pub(super) fn enter_next(&mut self, on: &mut impl FnMut(Event)) {
        match self.queue.take(&self.rules) {
            Some(dealt) => self.enter(dealt, on),
            None => self.enter_last(on),
        }
    }

    /// The queue has run out.
    #[cold]
    fn enter_last(&mut self, on: &mut impl FnMut(Event)) {
        match self.hold.take_last() {
            Some(piece) => self.enter(Dealt::new(piece, 0), on),
            None => self.end(GameOver::QueueEmpty, on),
        }
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, dealt: Dealt, on: &mut impl FnMut(Event)) {
        if self.rules.initial_turn() | self.rules.initial_hold() {
            return self.enter_with_held_buttons(dealt, on);
        }
        self.bring_into_play(
            ActivePiece::enter(&self.rules, self.board(), dealt, self.combo()),
            on,
        );
    }

    /// Entry under rules in which buttons that are already held act on the new piece.
    #[inline(never)]
    fn enter_with_held_buttons(&mut self, dealt: Dealt, on: &mut impl FnMut(Event)) {
        if self.rules.initial_hold()
            && self.buttons_at_entry().has(Action::Hold)
            && self.rules.hold()
            && !self.hold.is_used()
        {
            return self.put_in_hold(dealt.piece(), on);
        }
        let piece = match self.initial_turn() {
            Some(turn) => {
                ActivePiece::enter_turned(&self.rules, self.board(), dealt, self.combo(), turn)
            }
            None => ActivePiece::enter(&self.rules, self.board(), dealt, self.combo()),
        };
        self.bring_into_play(piece, on);
    }

    /// The turn that a piece would make if it entered now (IRS).
    pub(super) fn initial_turn(&self) -> Option<Turn> {
        let held = self.buttons_at_entry();
        [Turn::Ccw, Turn::Cw, Turn::Half].into_iter().find(|turn| {
            self.rules.initial_turn() && self.rules.allows_turn(*turn) && held.has(turn.action())
        })
    }

    fn buttons_at_entry(&self) -> ActionSet {
        match self.rules.buttons() {
            Buttons::Immediate | Buttons::Sampled => self.buttons.held,
            Buttons::Charged => self.buttons.sampler.last_frame(),
        }
    }

    /// Holds a piece, and brings in the one that was held, or else the next.
    #[inline(always)]
    pub(super) fn put_in_hold(&mut self, piece: Piece, on: &mut impl FnMut(Event)) {
        self.emit(on, EventKind::Held { piece });
        match self.hold.swap(piece) {
            Some(held) => self.enter(Dealt::new(held, 0), on),
            None => self.enter_next(on),
        }
    }

    /// `None` is a piece that was blocked out.
    #[inline(always)]
    fn bring_into_play(&mut self, piece: Option<ActivePiece>, on: &mut impl FnMut(Event)) {
        let Some(piece) = piece else { return self.end(GameOver::BlockOut, on) };
        (self.phase, self.falling) = (Phase::Falling, Falling::in_air(piece, LastMove::Other));
        self.timers.start_piece(&self.rules, piece);
        self.buttons.start_piece();
        self.progress.start_piece();
        self.update_grounded();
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
        let mut surface = Tiled { stack: &mut self.stack, tick: self.time.tick(), destroyed: None };
        let lock = lock(&self.rules, &mut surface, tally, piece, spin);
        let destroyed = surface.destroyed;
        if destroyed.is_some() {
            let points_a_row = self.progress.tally.level_points_factor(&lock);
            self.progress.note_clear(&self.rules, points_a_row, level, self.time.tick());
        }
        self.progress.note_lock();
        self.hold.note_lock();
        self.emit(on, EventKind::Locked { lock, score: self.score() });
        if let Some(tiles) = destroyed {
            self.note_destroyed(lock.rows(), tiles, on);
        }

        if let Some(reason) = self.follow_lock(&lock, level, on) {
            return self.end(reason, on);
        }
        match self.rules.delay_after_lock(
            self.tick(),
            || piece.origin(&self.rules).1,
            lock.lines() > 0,
        ) {
            0 => self.enter_after_lock(on),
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
            self.send_attack(lock.batches(), on);
        }
        self.progress.tally.end_lock();
        if lock.lines() > 0 {
            if self.level() != level_before {
                self.reach_level(on);
            }
            if self.lines_left() == Some(0) {
                return Some(GameOver::GoalReached);
            }
        }
        if lock.game_over.is_some() {
            return lock.game_over;
        }
        let stayed = lock.lines() > 0
            || (self.garbage.is_empty() || self.raise_garbage(on))
                && (!matches!(self.mode, Mode::Dig { .. }) || self.refill_dig(on));
        if !stayed {
            return Some(GameOver::GarbageOut);
        }
        self.progress.is_unattended().then_some(GameOver::Unattended)
    }

    #[inline]
    fn note_destroyed(&mut self, rows: Rows, tiles: [TileRow; 4], on: &mut impl FnMut(Event)) {
        for (y, tiles) in rows.iter().zip(tiles) {
            if matches!(self.mode, Mode::Dig { .. }) && tiles.contains(Tile::GARBAGE) {
                self.dig.note_row_destroyed();
            }
            self.emit(on, EventKind::RowDestroyed { y, tiles });
        }
    }

    #[cold]
    pub(super) fn reach_level(&mut self, on: &mut impl FnMut(Event)) {
        self.timers.set_level(&self.rules, self.progress.tally.level, self.time.tick());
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
