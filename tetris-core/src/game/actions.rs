//! What each action does to the piece in play.

use super::event::{Event, EventKind, OnEvent};
use super::phase::Phase;
use super::state::Game;
use crate::action::{Action, Effect, Turn};
use crate::placement::{ActivePiece, LastMove};
use crate::rules::{HardDrop, SoftDrop};

impl Game {
    #[inline(always)]
    pub(super) fn act_for_player(&mut self, action: Action, on: &mut impl FnMut(Event)) -> bool {
        let acted = self.act(action, on);
        if acted {
            self.after_input(on);
        }
        acted
    }

    #[inline]
    pub(super) fn after_input(&mut self, on: OnEvent) {
        self.progress.note_input();
        self.repeat_instantly(on);
    }

    /// Returns false, and changes nothing, if the action cannot be done.
    #[inline(always)]
    pub(super) fn act(&mut self, action: Action, on: &mut impl FnMut(Event)) -> bool {
        self.phase == Phase::Falling
            && match action.effect() {
                Effect::Shift(columns) => self.shift(columns, on),
                Effect::Turn(turn) => self.turn(turn, on),
                Effect::SoftDrop => self.soft_drop(on),
                Effect::HardDrop => self.hard_drop(on),
                Effect::Hold => self.swap_hold(on),
            }
    }

    #[inline(never)]
    pub(super) fn shift(&mut self, columns: i8, on: &mut impl FnMut(Event)) -> bool {
        let Some(piece) = self.falling.piece.shifted(self.board(), columns, 0) else {
            return false;
        };
        self.timers.moved(&self.rules, piece.cells().y());
        self.emit(on, EventKind::Shifted { columns: columns.into() });
        self.move_to(piece, LastMove::Other, on);
        true
    }

    #[inline(never)]
    fn turn(&mut self, turn: Turn, on: &mut impl FnMut(Event)) -> bool {
        let Some(turned) = self.falling.piece.turned(&self.rules, self.board(), turn) else {
            return false;
        };
        self.cut_repeat();
        let kick = (turned.kick.0.into(), turned.kick.1.into());
        self.timers.moved(&self.rules, turned.piece.cells().y());
        self.emit(on, EventKind::Turned { turn, kick });
        self.move_to(turned.piece, turned.last_move, on);
        true
    }

    #[inline(never)]
    fn soft_drop(&mut self, on: OnEvent) -> bool {
        match (self.falling.grounded, self.rules.soft_drop()) {
            (false, _) => self.lower(1, on),
            (true, SoftDrop::Step) => self.lock_by_push(on),
            (true, SoftDrop::Freeze) => self.freeze(on),
            (true, SoftDrop::Move) => return false,
        }
        true
    }

    #[inline(never)]
    fn hard_drop(&mut self, on: &mut impl FnMut(Event)) -> bool {
        if self.rules.hard_drop() == HardDrop::Off {
            return false;
        }
        self.cut_repeat();
        let rows = self.board().drop_distance(self.falling.piece.cells());
        let piece = self.falling.piece.lowered(rows);
        let last_move = if rows == 0 { self.falling.last_move } else { LastMove::Other };
        self.progress.tally.add_points(u64::from(rows) * u64::from(self.rules.hard_drop_points()));
        self.emit(on, EventKind::HardDropped { cells: piece.cells(), rows: rows.into() });
        if self.rules.hard_drop() == HardDrop::Lock {
            self.lock_at(piece, last_move, on);
        } else if self.rules.hard_drop() == HardDrop::Freeze {
            self.timers.reached(piece.cells().y());
            self.put_piece(piece, last_move);
            self.freeze(on);
        } else {
            self.land_by_sonic_drop(piece);
        }
        true
    }

    #[cold]
    #[inline(never)]
    fn land_by_sonic_drop(&mut self, piece: ActivePiece) {
        if piece != self.falling.piece {
            self.timers.descended(&self.rules, piece.cells().y());
            self.put_piece(piece, LastMove::Other);
        }
    }

    #[inline(never)]
    fn swap_hold(&mut self, on: OnEvent) -> bool {
        if !self.can_hold() {
            return false;
        }
        self.cut_repeat();
        self.put_in_hold(self.falling.piece.piece(), on);
        true
    }

    fn freeze(&mut self, mut on: OnEvent) {
        if self.gravity.is_off() {
            // No step of gravity would ever come to lock it.
            return self.lock_piece(&mut on);
        }
        self.phase = Phase::Frozen;
        self.emit(on, EventKind::Frozen);
    }

    /// [`Game::step`], for a piece that is in play.
    #[inline]
    pub(super) fn step_piece(&mut self, on: &mut impl FnMut(Event)) {
        if self.falling.grounded {
            self.lock_piece(on);
        } else {
            self.fall(1, on);
        }
        self.after_input(on);
    }

    /// Soft drops a piece that is in the air by up to `rows`.
    pub(super) fn lower(&mut self, rows: u64, on: OnEvent) {
        self.push_down(rows, on);
        self.timers.soft_dropped(&self.rules);
    }

    /// Soft drops the piece by up to `rows` and scores them, without restarting gravity's timer.
    #[inline(always)]
    pub(super) fn push_down(&mut self, rows: u64, on: OnEvent) {
        let rows = self.descend(rows, |rows| EventKind::SoftDropped { rows }, on);
        self.progress.tally.add_points(u64::from(rows) * u64::from(self.rules.soft_drop_points()));
        self.progress.note_pushed(&self.rules, rows);
    }

    /// The drop that locks a piece counts as one more row pushed.
    pub(super) fn lock_by_push(&mut self, mut on: OnEvent) {
        self.progress.note_pushed(&self.rules, 1);
        self.lock_piece(&mut on);
    }

    /// Lets a piece that is in the air fall by up to `rows`.
    #[inline]
    pub(super) fn fall(&mut self, rows: u64, on: OnEvent) {
        self.descend(rows, |rows| EventKind::Fell { rows }, on);
    }

    /// Moves a piece that is in the air down by up to `most` rows. Reports and returns how far it went.
    #[inline(always)]
    pub(super) fn descend(
        &mut self,
        most: u64,
        report: impl Fn(u32) -> EventKind,
        on: OnEvent,
    ) -> u32 {
        // The piece is in the air, so one row is always free.
        let room =
            if most == 1 { 1 } else { self.board().drop_distance(self.falling.piece.cells()) };
        let rows = most.min(room.into()) as u8;
        let piece = self.falling.piece.lowered(rows);
        self.timers.descended(&self.rules, piece.cells().y());
        self.emit(on, report(rows.into()));
        self.move_to(piece, LastMove::Other, on);
        rows.into()
    }

    /// Puts the piece in a new place, and reports it if that lands it.
    #[inline(always)]
    pub(super) fn move_to(&mut self, piece: ActivePiece, last_move: LastMove, on: OnEvent) {
        let was_in_air = !self.falling.grounded;
        self.put_piece(piece, last_move);
        if was_in_air && self.falling.grounded {
            self.emit(on, EventKind::Landed { cells: piece.cells() });
        }
    }

    #[inline]
    pub(super) fn put_piece(&mut self, piece: ActivePiece, last_move: LastMove) {
        (self.falling.piece, self.falling.last_move) = (piece, last_move);
        self.falling.grounded = self.board().supports(piece.cells());
        if self.falling.grounded {
            self.timers.landed(&self.rules, &self.gravity);
        }
    }

    /// Whether the piece is on the ground, with its lock delay running.
    #[inline]
    pub(super) fn is_resting(&self) -> bool {
        self.falling.grounded && self.gravity.has_lock_delay(&self.rules)
    }
}
