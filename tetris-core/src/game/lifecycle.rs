//! A piece's entry and its lock, and the end of the game.
//!
//! Every piece comes in through `enter` and goes through `lock_at`. A part that must know of either
//! is told there.

use super::event::{Event, EventKind, OnEvent};
use super::mode::Mode;
use super::phase::{Falling, Phase};
use super::state::Game;
use crate::action::{Action, ActionSet, Turn};
use crate::board::Board;
use crate::piece::Piece;
use crate::placement::{
    ActivePiece, GameOver, LastMove, Lock, Removed, Tiled, enter_quickly, lock,
};
use crate::rows::Rows;
use crate::rules::randomizer::Dealt;
use crate::rules::{BlockOut, Buttons, LevelUp};
use crate::tile::Tile;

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
    pub(super) fn enter_after_lock(&mut self, on: OnEvent) {
        if self.rules.level_up() == LevelUp::Pieces
            && self.pieces() > 0
            && self.progress.tally.count_piece(&self.rules)
        {
            self.rise_from_level(self.level() - 1, on);
        }
        self.enter_next(on);
    }

    #[inline(always)]
    fn enter_next(&mut self, on: OnEvent) {
        let next = self.queue.take(&self.rules);
        self.enter(next, on);
    }

    /// Holds a piece, and brings in what hold gives for it.
    #[inline(never)]
    pub(super) fn put_in_hold(&mut self, piece: Piece, on: OnEvent) {
        self.emit(on, EventKind::Held { piece });
        let incoming = self.hold.swap(piece, || self.queue.take(&self.rules));
        self.enter(incoming, on);
    }

    /// `next` is `None` if the queue has run out.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn enter(&mut self, next: Option<Dealt>, on: OnEvent) {
        let Some(dealt) = next.or_else(|| self.hold.take_last()) else {
            return self.end(GameOver::QueueEmpty, on);
        };
        if self.rules.initial_hold()
            && self.buttons_at_entry().has(Action::Hold)
            && self.hold.is_allowed(&self.rules)
        {
            return self.put_in_hold(dealt.piece(), on);
        }
        let turn = self.initial_turn();
        let Some(piece) = enter_quickly(&self.rules, self.board(), dealt, turn, self.combo())
        else {
            return self.end(GameOver::BlockOut, on);
        };
        self.put_in_play(piece, on);
    }

    #[inline(always)]
    pub(super) fn put_in_play(&mut self, piece: ActivePiece, on: OnEvent) {
        self.phase = Phase::Falling;
        self.timers.entered(&self.rules, piece.cells().y());
        self.buttons.start_piece();
        self.progress.start_piece();
        self.put_piece(piece, LastMove::Other);
        self.emit(on, EventKind::Entered { piece });
    }

    /// The turn that a piece would make if it entered now (IRS).
    #[inline]
    pub(super) fn initial_turn(&self) -> Option<Turn> {
        let held = self.rules.initial_turn().then(|| self.buttons_at_entry())?;
        [Turn::Ccw, Turn::Cw, Turn::Half]
            .into_iter()
            .find(|turn| self.rules.allows_turn(*turn) && held.has(turn.action()))
    }

    fn buttons_at_entry(&self) -> ActionSet {
        match self.rules.buttons() {
            Buttons::Immediate | Buttons::Sampled => self.buttons.held,
            Buttons::Charged => self.buttons.sampler.last_frame(),
        }
    }

    /// Locks the piece where it is. This is every lock but a hard drop's.
    #[inline(never)]
    pub(super) fn lock_piece(&mut self, on: &mut impl FnMut(Event)) {
        self.buttons.repeat.suspend_drop();
        self.cut_repeat();
        self.lock_at(self.falling.piece, self.falling.last_move, on);
    }

    // A copy for each caller is quicker, but too much to download.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn lock_at(&mut self, piece: ActivePiece, last_move: LastMove, on: OnEvent) {
        if self.rules.block_out() == BlockOut::Lock && self.board().coincides(piece.cells()) {
            return self.end(GameOver::BlockOut, on);
        }
        let (tally, pushed_rows) = (&mut self.progress.tally, self.buttons.sampler.pushed_rows());
        if pushed_rows > 0 {
            tally.add_points(u64::from(pushed_rows) * u64::from(self.rules.push_points()));
        }
        let (level, spin) = (tally.level, piece.spin(&self.rules, self.stack.board(), last_move));
        let mut surface = Tiled { stack: &mut self.stack, tick: self.time.tick(), removed: None };
        let lock = lock(&self.rules, &mut surface, tally, piece, spin);
        let removed = &surface.removed;
        if removed.is_some() {
            let points_a_row = self.progress.tally.level_points_factor(&lock);
            self.progress.note_clear(&self.rules, points_a_row, level, self.time.tick());
        }
        self.progress.note_lock();
        self.hold.note_lock();
        self.emit(on, EventKind::Locked { lock, score: self.score() });
        if let Some(removed) = removed {
            self.note_removed(lock.rows(), removed, on);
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
    fn follow_lock(&mut self, lock: &Lock, level_before: u32, on: OnEvent) -> Option<GameOver> {
        if lock.attack() > 0 {
            self.send_attack(lock.batches(), on);
        }
        self.progress.tally.end_lock();
        if lock.lines() > 0 {
            if self.level() != level_before {
                self.rise_from_level(level_before, on);
            }
            if self.lines_left() == Some(0) {
                return Some(GameOver::GoalReached);
            }
        }
        if lock.game_over.is_some() {
            return lock.game_over;
        }
        if !self.garbage.is_empty() && !self.raise_garbage(lock, on) {
            return Some(GameOver::GarbageOut);
        }
        if matches!(self.mode, Mode::Dig { .. }) && lock.lines() == 0 && !self.refill_dig(on) {
            return Some(GameOver::GarbageOut);
        }
        self.progress.is_unattended().then_some(GameOver::Unattended)
    }

    #[inline(never)]
    fn note_removed(&mut self, rows: Rows, removed: &Removed, on: OnEvent) {
        if let Some(uncut) = &removed.uncut {
            self.report_vanished(uncut, on);
        }
        for (y, tiles) in rows.iter().zip(removed.tiles) {
            if matches!(self.mode, Mode::Dig { .. }) && tiles.contains(Tile::GARBAGE) {
                self.dig.count(1);
            }
            self.emit(on, EventKind::RowDestroyed { y, tiles });
        }
    }

    #[cold]
    fn report_vanished(&self, uncut: &Board, on: OnEvent) {
        for y in self.rules.visible_height()..uncut.stack_height() {
            for x in (0..uncut.width()).filter(|&x| uncut.is_filled(x, y)) {
                self.emit(on, EventKind::TileSet { x, y, tile: None });
            }
        }
    }

    /// The level has risen between one piece and the next.
    #[cold]
    fn rise_from_level(&mut self, before: u32, on: OnEvent) {
        if self.rules.has_stages() && self.rules.has_stage_between(before, self.level()) {
            self.rules.follow_level(before, self.level());
            self.follow_rules(on);
        }
        self.reach_level(on);
    }

    #[inline]
    pub(super) fn reach_level(&mut self, on: OnEvent) {
        self.update_gravity();
        self.timers.changed_gravity(&self.rules, &self.gravity);
        self.emit(on, EventKind::LevelReached { level: self.level() });
    }

    #[cold]
    pub(super) fn end(&mut self, reason: GameOver, on: OnEvent) {
        self.remove_piece(Phase::Over(reason), 0);
        self.emit(on, EventKind::GameOver { reason });
    }

    #[inline]
    pub(super) fn remove_piece(&mut self, phase: Phase, entry_delay: u32) {
        (self.phase, self.falling, self.entry_delay) = (phase, Falling::NONE, entry_delay);
        self.timers.restart_at(0);
    }
}
