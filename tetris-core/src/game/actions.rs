//! What each action does to the piece in play.

use super::{Event, EventKind, Game, Phase};
use crate::piece::{Action, Turn};
use crate::placement::{ActivePiece, LastMove};
use crate::rules::randomizer::Dealt;
use crate::rules::{GravityTimer, HardDrop, Locking, SoftDrop};

impl Game {
    /// Does one action now, with no button held. Returns false, and changes nothing, if it is refused.
    #[inline(always)]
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

    #[inline(always)]
    pub(super) fn act_for_player(&mut self, action: Action, on: &mut impl FnMut(Event)) -> bool {
        let acted = self.act(action, on);
        if acted {
            self.after_input(on);
        }
        acted
    }

    #[inline(always)]
    fn after_input(&mut self, on: &mut impl FnMut(Event)) {
        self.idle_locks = 0;
        if self.buttons.is_repeating() {
            self.repeat_instantly(on);
        }
    }

    #[inline(always)]
    pub(super) fn act(&mut self, action: Action, on: &mut impl FnMut(Event)) -> bool {
        if self.phase != Phase::Falling {
            return false;
        }
        // Tests in order of likelihood are mispredicted less often than one jump table.
        if let Action::Left | Action::Right = action {
            self.shift(if action == Action::Left { -1 } else { 1 }, on)
        } else if let Some(turn) = Turn::of(action) {
            self.turn(turn, on)
        } else if action == Action::HardDrop {
            self.hard_drop(on)
        } else {
            self.soft_drop_or_hold(action, on)
        }
    }

    #[inline(never)]
    fn soft_drop_or_hold(&mut self, action: Action, on: &mut impl FnMut(Event)) -> bool {
        if action == Action::SoftDrop { self.soft_drop(on) } else { self.swap_hold(on) }
    }

    #[inline(always)]
    pub(super) fn shift(&mut self, columns: i8, on: &mut impl FnMut(Event)) -> bool {
        let piece = self.falling.piece.moved(columns, 0);
        if self.flies_to(piece) {
            (self.falling.piece, self.falling.last_move) = (piece, LastMove::Other);
        } else if !self.shift_near_stack(piece) {
            return false;
        }
        self.emit(on, EventKind::Shifted { columns: columns.into() });
        true
    }

    #[inline(always)]
    fn turn(&mut self, turn: Turn, on: &mut impl FnMut(Event)) -> bool {
        let (piece, mut kick) = (self.falling.piece.pivoted(&self.rules, turn), (0, 0));
        if self.rules.allows_turn(turn) && self.flies_to(piece) {
            self.falling.go_to(piece, LastMove::Turn);
            self.falling.grounded = false;
        } else {
            let Some(used) = self.turn_near_stack(turn) else { return false };
            kick = used;
        }
        self.emit(on, EventKind::Turned { turn, kick: (kick.0.into(), kick.1.into()) });
        true
    }

    /// Whether a move here can neither be refused nor touch the lock delay.
    #[inline(always)]
    fn flies_to(&self, piece: ActivePiece) -> bool {
        self.board().is_open_air(piece.cells()) && !self.falling.has_been_grounded
    }

    #[inline]
    fn shift_near_stack(&mut self, piece: ActivePiece) -> bool {
        let fits = self.board().fits(piece.cells());
        if fits {
            self.spend_reset();
            self.move_to(piece, LastMove::Other);
        }
        fits
    }

    /// Returns the kick.
    fn turn_near_stack(&mut self, turn: Turn) -> Option<(i8, i8)> {
        let turned = self.falling.piece.turned(&self.rules, self.board(), turn)?;
        self.spend_reset();
        self.move_to(turned.piece, turned.last_move);
        Some(turned.kick)
    }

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
        let rows = self.board().drop_distance(self.falling.piece.cells());
        let piece = self.falling.piece.moved(0, -(rows as i8));
        let last_move = if rows == 0 { self.falling.last_move } else { LastMove::Other };
        self.tally.add_points(u64::from(rows) * u64::from(self.rules.hard_drop_points));
        self.emit(on, EventKind::HardDropped { cells: piece.cells(), rows: rows.into() });
        if self.rules.hard_drop == HardDrop::Lock {
            self.lock_at(piece, last_move, on);
        } else {
            self.move_to(piece, last_move);
            self.freeze(on);
        }
        true
    }

    fn swap_hold(&mut self, on: &mut impl FnMut(Event)) -> bool {
        if !self.can_hold() {
            return false;
        }
        let piece = self.falling.piece.piece();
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
    #[inline(always)]
    pub(super) fn fall(&mut self, rows: u64, on: &mut impl FnMut(Event)) {
        let rows = self.descend(rows);
        self.emit(on, EventKind::Fell { rows });
    }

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

    #[inline(always)]
    fn move_to(&mut self, piece: ActivePiece, last_move: LastMove) {
        let falling = &mut self.falling;
        if piece.cells().y() < falling.lowest {
            (falling.has_been_grounded, falling.resets, falling.lock_timer) = (false, 0, 0);
        }
        falling.go_to(piece, last_move);
        self.feel_ground();
    }

    #[inline(always)]
    pub(super) fn feel_ground(&mut self) {
        self.falling.grounded = self.board().supports(self.falling.piece.cells());
        if self.falling.grounded && self.rules.locking == Locking::Delay {
            self.falling.has_been_grounded = true;
            if self.rules.gravity_timer == GravityTimer::Piece {
                self.gravity = 0;
            }
        }
    }
}
