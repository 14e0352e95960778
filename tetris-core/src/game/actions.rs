//! What each action does to the piece in play.

use super::event::{Event, EventKind};
use super::parts::falling::{Falling, Phase};
use super::state::Game;
use crate::action::{Action, Effect, Turn};
use crate::hint::cold_path;
use crate::placement::{ActivePiece, LastMove};
use crate::rules::{GravityTimer, HardDrop, Locking, SoftDrop};

impl Game {
    #[inline(always)]
    pub(super) fn act_for_player(&mut self, action: Action, on: &mut impl FnMut(Event)) -> bool {
        let acted = self.act(action, on);
        if acted {
            self.after_input(on);
        }
        acted
    }

    #[inline(always)]
    pub(super) fn after_input(&mut self, on: &mut impl FnMut(Event)) {
        self.progress.note_input();
        if self.buttons.repeat.is_repeating() {
            self.repeat_instantly(on);
        }
    }

    #[inline(always)]
    pub(super) fn act(&mut self, action: Action, on: &mut impl FnMut(Event)) -> bool {
        if self.phase != Phase::Falling {
            cold_path();
            return false;
        }
        // A `match` would jump through a table, which costs the usual actions more than these tests.
        if let Effect::Shift(columns) = action.effect() {
            self.shift(columns, on)
        } else if let Effect::Turn(turn) = action.effect() {
            self.turn(turn, on)
        } else if action == Action::HardDrop {
            self.hard_drop(on)
        } else if action == Action::SoftDrop {
            self.soft_drop(on)
        } else {
            self.swap_hold(on)
        }
    }

    /// Most shifts and turns are made well above the stack, before the lock delay has begun. They
    /// need few checks, and only they are inlined into the caller.
    #[inline(always)]
    pub(super) fn shift(&mut self, columns: i8, on: &mut impl FnMut(Event)) -> bool {
        let piece = self.falling.piece;
        if !self.board().has_open_air_beside(piece.cells(), columns)
            || self.timers.lock_delay.has_been_grounded()
        {
            cold_path();
            return self.shift_with_checks(columns, on);
        }
        (self.falling.piece, self.falling.last_move) = (piece.slid(columns), LastMove::Other);
        self.emit(on, EventKind::Shifted { columns: columns.into() });
        true
    }

    #[inline(never)]
    fn shift_with_checks(&mut self, columns: i8, on: &mut impl FnMut(Event)) -> bool {
        let Some(piece) = self.falling.piece.shifted(self.board(), columns, 0) else {
            return false;
        };
        let has_landed = self.move_for_player(piece, LastMove::Other);
        self.emit(on, EventKind::Shifted { columns: columns.into() });
        self.report_landing(has_landed, on);
        true
    }

    #[inline(always)]
    fn turn(&mut self, turn: Turn, on: &mut impl FnMut(Event)) -> bool {
        if !self.rules.allows_turn(turn) {
            return false;
        }
        let pivoted = self.falling.piece.pivoted(&self.rules, turn);
        if !self.board().is_open_air(pivoted.cells()) || self.timers.lock_delay.has_been_grounded()
        {
            cold_path();
            return self.turn_with_checks(turn, pivoted, on);
        }
        self.falling = Falling::in_air(pivoted, LastMove::Turn);
        self.timers.note_move_in_air(pivoted.cells().y());
        self.emit(on, EventKind::Turned { turn, kick: (0, 0) });
        true
    }

    #[inline(never)]
    fn turn_with_checks(
        &mut self,
        turn: Turn,
        pivoted: ActivePiece,
        on: &mut impl FnMut(Event),
    ) -> bool {
        let Some(turned) = self.falling.piece.kicked(&self.rules, self.board(), turn, pivoted)
        else {
            return false;
        };
        let has_landed = self.move_for_player(turned.piece, turned.last_move);
        self.emit(
            on,
            EventKind::Turned { turn, kick: (turned.kick.0.into(), turned.kick.1.into()) },
        );
        self.report_landing(has_landed, on);
        true
    }

    #[inline(never)]
    fn soft_drop(&mut self, on: &mut impl FnMut(Event)) -> bool {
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
        let locks = match self.rules.hard_drop() {
            HardDrop::Off => return false,
            HardDrop::Lock => true,
            HardDrop::Freeze => false,
        };
        let rows = self.board().drop_distance(self.falling.piece.cells());
        let piece = self.falling.piece.lowered(rows);
        let last_move = if rows == 0 { self.falling.last_move } else { LastMove::Other };
        self.progress.tally.add_points(u64::from(rows) * u64::from(self.rules.hard_drop_points()));
        self.emit(on, EventKind::HardDropped { cells: piece.cells(), rows: rows.into() });
        if locks {
            self.lock_at(piece, last_move, on);
        } else {
            self.move_to(piece, last_move);
            self.freeze(on);
        }
        true
    }

    #[inline(never)]
    fn swap_hold(&mut self, on: &mut impl FnMut(Event)) -> bool {
        if !self.can_hold() {
            return false;
        }
        self.put_in_hold(self.falling.piece.piece(), on);
        true
    }

    fn freeze(&mut self, on: &mut impl FnMut(Event)) {
        if self.timers.gravity.is_off() {
            // No step of gravity would ever come to lock it.
            return self.lock_piece(on);
        }
        self.phase = Phase::Frozen;
        self.emit(on, EventKind::Frozen);
    }

    /// Soft drops a piece that is in the air by up to `rows`.
    pub(super) fn lower(&mut self, rows: u64, on: &mut impl FnMut(Event)) {
        self.push_down(rows, on);
        if self.soft_drop_restarts_gravity() {
            self.timers.gravity.restart_for_piece(&self.rules);
        }
    }

    /// Soft drops the piece by up to `rows` and scores them, without restarting gravity's timer.
    #[inline(always)]
    pub(super) fn push_down(&mut self, rows: u64, on: &mut impl FnMut(Event)) {
        let rows = self.descend(rows);
        self.progress.tally.add_points(u64::from(rows) * u64::from(self.rules.soft_drop_points()));
        self.progress.note_pushed(&self.rules, rows);
        self.emit(on, EventKind::SoftDropped { rows });
        self.report_landing(self.falling.grounded, on);
    }

    /// The drop that locks a piece counts as one more row pushed.
    pub(super) fn lock_by_push(&mut self, on: &mut impl FnMut(Event)) {
        self.progress.note_pushed(&self.rules, 1);
        self.lock_piece(on);
    }

    /// Lets a piece that is in the air fall by up to `rows`.
    #[inline(always)]
    pub(super) fn fall(&mut self, rows: u64, on: &mut impl FnMut(Event)) {
        let rows = self.descend(rows);
        self.emit(on, EventKind::Fell { rows });
        self.report_landing(self.falling.grounded, on);
    }

    /// Moves a piece that is in the air down by up to `most` rows, and returns how far it went.
    #[inline(always)]
    pub(super) fn descend(&mut self, most: u64) -> u32 {
        let piece = self.falling.piece;
        let above_stack = (piece.cells().y() as u8).saturating_sub(self.board().top);
        // The piece is in the air, so one row is always free.
        let rows = if most <= above_stack.max(1).into() {
            most
        } else {
            most.min(self.board().drop_distance(piece.cells()).into())
        };
        self.move_to(piece.lowered(rows as u8), LastMove::Other);
        if self.rules.locking() == Locking::Step {
            *self.timers.lock_delay.rested() = 0;
        }
        rows as u32
    }

    #[inline(always)]
    pub(super) fn soft_drop_restarts_gravity(&self) -> bool {
        self.rules.soft_drop() == SoftDrop::Move
            && self.rules.gravity_timer() == GravityTimer::Piece
    }

    /// A shift or a turn near the stack. It may reset the lock delay.
    #[inline(always)]
    fn move_for_player(&mut self, piece: ActivePiece, last_move: LastMove) -> bool {
        match self.rules.locking() {
            Locking::Gravity | Locking::Delay => {
                self.timers.lock_delay.spend_reset(&self.rules);
                self.move_to(piece, last_move)
            }
            // Not even a turn that takes the piece lower restarts this delay.
            Locking::Step => {
                let rested = *self.timers.lock_delay.rested();
                let has_landed = self.move_to(piece, last_move);
                *self.timers.lock_delay.rested() = rested;
                has_landed
            }
        }
    }

    /// Returns whether the piece has landed: it was in the air, and is now on the ground.
    #[inline(always)]
    pub(super) fn move_to(&mut self, piece: ActivePiece, last_move: LastMove) -> bool {
        let was_in_air = !self.falling.grounded;
        (self.falling.piece, self.falling.last_move) = (piece, last_move);
        self.timers.note_move(piece.cells().y());
        self.update_grounded();
        was_in_air && self.falling.grounded
    }

    #[inline(always)]
    pub(super) fn report_landing(&self, has_landed: bool, on: &mut impl FnMut(Event)) {
        if has_landed {
            self.emit(on, EventKind::Landed { cells: self.falling.piece.cells() });
        }
    }

    /// Notes whether the piece is on the ground, after it or the stack has moved.
    #[inline(always)]
    pub(super) fn update_grounded(&mut self) {
        self.falling.grounded = self.board().supports(self.falling.piece.cells());
        if self.is_resting() {
            self.timers.lock_delay.touch_ground();
            if self.rules.locking() == Locking::Delay {
                self.timers.gravity.restart_for_piece(&self.rules);
            }
        }
    }

    /// Whether the piece is on the ground, under rules with a lock delay.
    #[inline(always)]
    pub(super) fn is_resting(&self) -> bool {
        self.falling.grounded
            && match self.rules.locking() {
                Locking::Delay | Locking::Step => !self.timers.gravity.is_off(),
                Locking::Gravity => false,
            }
    }
}
