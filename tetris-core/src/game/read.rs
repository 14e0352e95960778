//! All that a caller can read from a game.

use core::time::Duration;

use super::handling::Handling;
use super::mode::Mode;
use super::parts::falling::Phase;
use super::state::Game;
use crate::board::Board;
use crate::cells::Cells;
use crate::gauge::Gauge;
use crate::grade::Grade;
use crate::piece::Piece;
use crate::placement::{ActivePiece, GameOver, Position, surge_of};
use crate::rows::Rows;
use crate::rules::randomizer::Dealt;
use crate::rules::{LevelUp, Locking, Rules};
use crate::stack::Stack;

impl Game {
    /// The rules that it is played under.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seed that it started from.
    pub fn seed(&self) -> u64 {
        self.queue.seed()
    }

    /// What ends it, besides topping out.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// How its held buttons repeat.
    pub fn handling(&self) -> Handling {
        self.buttons.repeat.handling()
    }

    /// The locked cells, with their tiles. The piece in play is not among them.
    #[inline]
    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    /// The locked cells, as bits.
    #[inline]
    pub fn board(&self) -> &Board {
        self.stack.board()
    }

    /// The piece in play. There is none between pieces or after game over.
    #[inline]
    pub fn active(&self) -> Option<ActivePiece> {
        matches!(self.phase, Phase::Falling | Phase::Frozen).then_some(self.falling.piece)
    }

    /// Where the piece in play would land.
    pub fn ghost(&self) -> Option<Cells> {
        self.active().map(|piece| piece.dropped(self.board()).cells())
    }

    /// The previews, soonest first, each where and as it will enter.
    pub fn next_pieces(&self) -> impl ExactSizeIterator<Item = ActivePiece> + '_ {
        self.previews().map(|dealt| ActivePiece::at_entry(&self.rules, dealt))
    }

    /// Under [`Randomizer::Bag`](crate::rules::Randomizer::Bag), whether the piece after the previews could be `piece`: what a
    /// player knows from counting. Under other randomizers, and with a supplied queue, it is true.
    pub fn could_come_next(&self, piece: Piece) -> bool {
        let bag = self.queue.bag_after_previews(&self.rules);
        bag.is_empty() || bag.count(piece) > 0
    }

    /// The piece in hold.
    pub fn hold(&self) -> Option<Piece> {
        self.hold.piece()
    }

    /// Whether hold would work now.
    #[inline]
    pub fn can_hold(&self) -> bool {
        self.rules.hold() && !self.hold.is_used() && self.phase == Phase::Falling
    }

    /// The score.
    #[inline]
    pub fn score(&self) -> u64 {
        self.progress.tally.score
    }

    /// How many rows have been destroyed.
    #[inline]
    pub fn lines(&self) -> u32 {
        self.progress.tally.lines
    }

    /// The level.
    #[inline]
    pub fn level(&self) -> u32 {
        self.progress.tally.level
    }

    /// The rows that are left to the mode's goal, if it has one. In a dig they are garbage rows.
    #[inline]
    pub fn lines_left(&self) -> Option<u32> {
        let done =
            if matches!(self.mode, Mode::Dig { .. }) { self.dig.dug() } else { self.lines() };
        Some(self.mode.lines()?.saturating_sub(done))
    }

    /// How many locks in a row have just cleared rows. If the next does too, this is its
    /// [`Lock::combo`](crate::Lock::combo).
    pub fn combo(&self) -> u32 {
        self.progress.tally.streak
    }

    /// Whether a difficult clear would be back-to-back now.
    #[doc(alias = "B2B")]
    pub fn back_to_back(&self) -> bool {
        self.chain() > 0
    }

    /// How many difficult clears have come with no easier one between. Games show it less 1, as "B2B ×n".
    /// It counts past 1 only under rules with a [surge](Rules::surge_chain).
    pub fn chain(&self) -> u32 {
        self.progress.tally.chain.into()
    }

    /// The rows of attack that ending the chain would release now.
    pub fn charged_surge(&self) -> u32 {
        surge_of(&self.rules, self.progress.tally.chain, self.rules.attack_boost(self.tick()))
            .into()
    }

    /// The grade, under rules that have them.
    pub fn grade(&self) -> Option<Grade> {
        self.progress.grade(&self.rules)
    }

    /// Where pieces raise the level: the next level that only a clear can reach, such as 100 or 999. The
    /// arcade shows it under the level.
    pub fn next_level_stop(&self) -> Option<u32> {
        (self.rules.level_up() == LevelUp::Pieces).then(|| self.rules.stop_from(self.level()) + 1)
    }

    /// How far the piece has come towards its next row, by gravity or by a held soft drop. Draw it that
    /// much lower, and it falls smoothly. It is `None` unless a piece is in the air.
    ///
    /// ```
    /// let mut game = tetris_core::Game::new(tetris_core::Rules::guideline(), 1);
    /// game.advance(250, |_event| {});
    /// let pixels_lower = game.fall_progress().map_or(0, |progress| progress.of(32));
    /// assert_eq!(pixels_lower, 8);
    /// ```
    pub fn fall_progress(&self) -> Option<Gauge> {
        let gravity = self
            .active()
            .filter(|_| !self.falling.grounded)
            .map(|_| self.timers.gravity.gauge())?;
        let drop = self.buttons.repeat.drop_gauge(self.soft_drop_gravity());
        Some(drop.filter(|drop| drop.of(u32::MAX) > gravity.of(u32::MAX)).unwrap_or(gravity))
    }

    /// How near the piece is to locking by itself. It is `None` unless a piece is on the ground, and in a
    /// game with no gravity.
    pub fn lock_progress(&self) -> Option<Gauge> {
        if self.is_resting() {
            return Some(self.timers.lock_delay.gauge(&self.rules));
        }
        (self.falling.grounded && !self.timers.gravity.is_off())
            .then(|| self.timers.gravity.gauge())
    }

    /// How many more shifts and turns will restart the lock delay. It is 0 where none ever do, and with no
    /// piece in play.
    pub fn resets_left(&self) -> u32 {
        match self.rules.locking() {
            Locking::Delay if self.active().is_none() => 0,
            Locking::Delay => self.timers.lock_delay.resets_left(&self.rules).into(),
            Locking::Gravity | Locking::Step => 0,
        }
    }

    /// How many pieces have locked.
    #[inline]
    pub fn pieces(&self) -> u64 {
        self.progress.pieces()
    }

    /// How many ticks have run.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.time.tick()
    }

    /// How long those ticks last.
    pub fn elapsed(&self) -> Duration {
        self.rules.tick_rate().duration(self.tick())
    }

    /// The ticks until the next piece enters, during an entry or clear delay.
    pub fn ticks_until_entry(&self) -> Option<u64> {
        (self.phase == Phase::Waiting).then_some(self.timers.entry_delay.ticks().into())
    }

    /// Why the game has ended, if it has.
    #[inline]
    pub fn check_game_over(&self) -> Option<GameOver> {
        match self.phase {
            Phase::Over(reason) => Some(reason),
            _ => None,
        }
    }

    /// The reason that was given to [`Input::end`](crate::Input::end), if that ended the game.
    pub fn ending(&self) -> Option<u32> {
        (self.check_game_over() == Some(GameOver::Ended)).then_some(self.progress.ending)
    }

    /// What the player sees, for a search. A frozen piece cannot be placed, so it is left out.
    pub fn position(&self) -> Position {
        let mut next = [Dealt::BLANK; _];
        next.iter_mut().zip(self.previews()).for_each(|(slot, dealt)| *slot = dealt);
        Position {
            board: *self.board(),
            tally: self.progress.tally,
            active: self.active().filter(|_| self.phase == Phase::Falling),
            last_move: self.falling.last_move,
            next,
            next_count: self.previews().len() as u8,
            hold: self.hold(),
            hold_used: self.hold.is_used(),
            last_from_hold: self.hold.plays_last()
                && self.queue.is_supplied()
                && self.queue.iter().len() <= self.rules.previews(),
            bag: self.queue.bag_after_previews(&self.rules),
            garbage: self.waiting_garbage() as u16,
            garbage_rows: if self.rules.garbage_clear_attack() > 0 {
                self.stack.garbage_rows()
            } else {
                Rows(0)
            },
            attack_boost: self.rules.attack_boost(self.tick()),
            over: self.check_game_over(),
        }
    }

    fn previews(&self) -> impl ExactSizeIterator<Item = Dealt> + '_ {
        self.queue.iter().take(self.rules.previews())
    }

    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.check_game_over().is_some()
    }
}
