//! Playing a placement in a position: its lock, the garbage after it, and the next piece's entry.

use super::active::{ActivePiece, LastMove, MaybePiece};
use super::game_over::GameOver;
use super::list::Placement;
use super::lock::{Bare, lock};
use super::lock_result::Lock;
use super::position::{IllegalPlacement, Position};
use crate::rules::Rules;
use crate::rules::randomizer::Dealt;
use crate::spin::Spin;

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
        if self.play_quietly(rules, placement) {
            return Lock::nothing(placement.piece);
        }
        self.play_by_rule(rules, placement.piece, placement.spin, placement.hold, None)
    }

    /// [Plays](Position::play) each placement from this position, and shows `visit` the position after it.
    /// It is faster than playing each on a copy, since most placements change only four rows of one copy.
    ///
    /// ```
    /// use tetris_core::{Piece, Rules, Setup};
    ///
    /// let setup = Setup::new(Rules::guideline(), 1).stack("GGG....GGG".parse()?);
    /// let game = setup.queue(&[Piece::I]).start()?;
    /// let (rules, position) = (game.rules(), game.position());
    /// let mut clears = 0;
    /// position.play_each(rules, &position.placements(rules), |_placement, after, _lock| {
    ///     clears += after.lines();
    /// });
    /// assert_eq!(clears, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn play_each(
        &self,
        rules: &Rules,
        placements: impl IntoIterator<Item = Placement>,
        mut visit: impl FnMut(Placement, &Self, Lock),
    ) {
        let mut uses_hold = false;
        let (mut quiet, mut low) = self.after_quiet_lock(rules, uses_hold);
        for placement in placements {
            let Placement { piece, spin, hold } = placement;
            if hold != uses_hold {
                uses_hold = hold;
                (quiet, low) = self.after_quiet_lock(rules, uses_hold);
            }
            let join = self.board.quiet_join(piece.cells(), low).filter(|_| spin == Spin::None);
            if let Some(join) = join {
                quiet.board.apply(join);
                visit(placement, &quiet, Lock::nothing(piece));
                quiet.board.apply(self.board.undoing(join));
            } else {
                let mut after = *self;
                let lock = after.play_by_rule(rules, piece, spin, hold, None);
                visit(placement, &after, lock);
            }
        }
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
        } else {
            self.play_by_rule(
                rules,
                placement.piece,
                placement.spin,
                placement.hold,
                Some(&mut hole),
            )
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

    /// It takes a placement in parts, since those stay in registers.
    #[inline(never)]
    pub(super) fn play_by_rule(
        &mut self,
        rules: &Rules,
        piece: ActivePiece,
        spin: Spin,
        uses_hold: bool,
        hole: Option<GuessHole>,
    ) -> Lock {
        if self.over.is_some() || self.board.out_of_bounds(piece.cells()) {
            self.end(GameOver::BlockOut);
            return Lock::nothing(piece);
        }
        if uses_hold {
            self.swap_hold();
        }
        let mut surface = Bare {
            board: &mut self.board,
            garbage_rows: &mut self.garbage_rows,
            attack_boost: &self.attack_boost,
        };
        let lock = lock(rules, &mut surface, &mut self.tally, piece, spin);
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
            self.enter_quickly(rules, dealt);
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
        let queue = u64::from_le_bytes(self.next.map(|dealt| dealt.0));
        self.next = (queue >> 8).to_le_bytes().map(Dealt);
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
