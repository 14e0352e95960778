//! What each action does to the piece in play.

use super::{Event, EventKind, Game, Phase};
use crate::piece::{Action, Turn};
use crate::placement::{ActivePiece, LastMove};
use crate::rules::randomizer::Dealt;
use crate::rules::{GravityTimer, HardDrop, Locking, SoftDrop};

impl Game {
    /// Does one action now, with no button held. Returns false, and changes nothing, if it is refused.
    #[inline]
    pub fn input(&mut self, action: Action, mut on_event: impl FnMut(Event)) -> bool {
        self.act_for_player(action, &mut on_event)
    }

    /// Turns the piece: it takes the first of (0, 0) and its kicks that is neither
    /// [out of bounds](crate::Board::out_of_bounds) nor [coincides](crate::Board::coincides) with the
    /// stack. Returns false, and changes nothing, if there is none.
    #[inline]
    pub fn rotate(&mut self, turn: Turn, on_event: impl FnMut(Event)) -> bool {
        self.input(turn.action(), on_event)
    }

    /// One step of gravity now, for callers with no clock: the piece falls a row, or locks if it
    /// cannot. It scores no drop points and leaves the gravity timer alone. Between pieces it does
    /// nothing; see [`Game::ticks_until_entry`].
    #[inline]
    pub fn step(&mut self, mut on_event: impl FnMut(Event)) {
        if self.active().is_some() {
            if self.falling.grounded {
                self.lock_piece(&mut on_event);
            } else {
                self.fall(1, &mut on_event);
            }
            self.after_input(&mut on_event);
        }
    }

    pub(super) fn act_for_player(&mut self, action: Action, on: &mut impl FnMut(Event)) -> bool {
        let acted = self.act(action, on);
        if acted {
            self.after_input(on);
        }
        acted
    }

    #[inline]
    fn after_input(&mut self, on: &mut impl FnMut(Event)) {
        self.idle_locks = 0;
        if self.buttons.is_repeating() {
            self.repeat_instantly(on);
        }
    }

    #[inline(always)]
    pub(super) fn act(&mut self, action: Action, on: &mut impl FnMut(Event)) -> bool {
        self.phase == Phase::Falling
            && match action {
                Action::Left | Action::Right => {
                    self.shift(if action == Action::Left { -1 } else { 1 }, on)
                }
                Action::RotateCw => self.turn(Turn::Cw, on),
                Action::RotateCcw => self.turn(Turn::Ccw, on),
                Action::Rotate180 => self.turn(Turn::Half, on),
                Action::SoftDrop => self.soft_drop(on),
                Action::HardDrop => self.hard_drop(on),
                Action::Hold => self.swap_hold(on),
            }
    }

    #[inline]
    pub(super) fn shift(&mut self, columns: i8, on: &mut impl FnMut(Event)) -> bool {
        let Some(piece) = self.falling.piece.shifted(self.board(), columns, 0) else {
            return false;
        };
        self.spend_reset();
        self.move_to(piece, LastMove::Other);
        self.emit(on, EventKind::Shifted { columns: columns.into() });
        true
    }

    #[inline]
    fn turn(&mut self, turn: Turn, on: &mut impl FnMut(Event)) -> bool {
        let Some(turned) = self.falling.piece.turned(&self.rules, self.board(), turn) else {
            return false;
        };
        self.spend_reset();
        self.move_to(turned.piece, turned.last_move);
        self.emit(
            on,
            EventKind::Turned { turn, kick: (turned.kick.0.into(), turned.kick.1.into()) },
        );
        true
    }

    #[inline(never)]
    fn soft_drop(&mut self, on: &mut impl FnMut(Event)) -> bool {
        match (self.falling.grounded, self.rules.soft_drop) {
            (false, _) => self.lower(1, on),
            (true, SoftDrop::Step) => self.lock_piece(on),
            (true, SoftDrop::Freeze) => self.freeze(on),
            (true, SoftDrop::Move) => return false,
        }
        true
    }

    #[inline(never)]
    fn hard_drop(&mut self, on: &mut impl FnMut(Event)) -> bool {
        if self.rules.hard_drop == HardDrop::Off {
            return false;
        }
        let rows = self.board().drop_distance(self.falling.piece.cells);
        let piece = self.falling.piece.moved(0, -(rows as i8));
        let last_move = if rows == 0 { self.falling.last_move } else { LastMove::Other };
        self.tally.add_points(u64::from(rows) * u64::from(self.rules.hard_drop_points));
        self.emit(on, EventKind::HardDropped { cells: piece.cells, rows: rows.into() });
        if self.rules.hard_drop == HardDrop::Lock {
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
        let piece = self.falling.piece.piece;
        self.hold_used = true;
        self.emit(on, EventKind::Held { piece });
        match self.hold.replace(piece) {
            Some(held) => self.enter(Dealt::new(held, 0), on),
            None => self.enter_next(on),
        }
        true
    }

    fn freeze(&mut self, on: &mut impl FnMut(Event)) {
        self.phase = Phase::Frozen;
        self.emit(on, EventKind::Frozen);
    }

    /// Soft drops a piece that is in the air by up to `rows`.
    pub(super) fn lower(&mut self, rows: u64, on: &mut impl FnMut(Event)) {
        let rows = self.descend(rows);
        self.tally.add_points(u64::from(rows) * u64::from(self.rules.soft_drop_points));
        if self.soft_drop_restarts_gravity() {
            self.gravity = 0;
        }
        self.emit(on, EventKind::SoftDropped { rows });
    }

    /// Lets a piece that is in the air fall by up to `rows`.
    pub(super) fn fall(&mut self, rows: u64, on: &mut impl FnMut(Event)) {
        let rows = self.descend(rows);
        self.emit(on, EventKind::Fell { rows });
    }

    #[inline]
    pub(super) fn descend(&mut self, most: u64) -> u32 {
        let piece = self.falling.piece;
        let rows =
            if most == 1 { 1 } else { most.min(self.board().drop_distance(piece.cells).into()) };
        self.move_to(piece.moved(0, -(rows as i8)), LastMove::Other);
        rows as u32
    }

    #[inline]
    pub(super) fn soft_drop_restarts_gravity(&self) -> bool {
        self.rules.soft_drop == SoftDrop::Move && self.rules.gravity_timer == GravityTimer::Piece
    }

    #[inline]
    fn spend_reset(&mut self) {
        if self.falling.has_been_grounded && self.rules.lock_resets > 0 {
            self.falling.resets = self.falling.resets.saturating_add(1);
            self.falling.lock_timer = 0;
        }
    }

    #[inline]
    fn move_to(&mut self, piece: ActivePiece, last_move: LastMove) {
        if piece.cells.y < self.falling.lowest {
            self.falling = super::Falling::new(piece);
        }
        self.falling.piece = piece;
        self.falling.last_move = last_move;
        self.feel_ground();
    }

    #[inline]
    pub(crate) fn feel_ground(&mut self) {
        self.falling.grounded = self.board().supports(self.falling.piece.cells);
        if self.falling.grounded && self.rules.locking == Locking::Delay {
            self.falling.has_been_grounded = true;
            if self.rules.gravity_timer == GravityTimer::Piece {
                self.gravity = 0;
            }
        }
    }
}
