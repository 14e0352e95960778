//! All that a caller can read from a game.

use core::time::Duration;

use super::handling::Handling;
use super::mode::Mode;
use super::phase::Phase;
use super::state::Game;
use crate::board::Board;
use crate::cells::Cells;
use crate::gauge::Gauge;
use crate::grade::Grade;
use crate::piece::Piece;
use crate::placement::{ActivePiece, GameOver, Hold, Position, surge_of};
use crate::rows::Rows;
use crate::rules::randomizer::Dealt;
use crate::rules::{LevelUp, Locking, Rules};
use crate::stack::Stack;

/// # Reading the game
impl Game {
    /// The rules that are in force, after any [stages](crate::rules::RulesBuilder::stage) and
    /// [edits](crate::Input::set_rule).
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

    /// The ghost piece: the cells where the piece in play would land if it were dropped now.
    ///
    /// ```
    /// use tetris_core::{Piece, Rules, Setup};
    ///
    /// let game = Setup::new(Rules::guideline(), 1).queue(&[Piece::O]).start()?;
    /// assert_eq!(game.ghost().unwrap().to_array(), [(4, 0), (5, 0), (4, 1), (5, 1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("ghost piece", "shadow"))]
    pub fn ghost(&self) -> Option<Cells> {
        self.active().map(|piece| piece.dropped(self.board()).cells())
    }

    /// The previews, soonest first. Each has the state and the cells in which it will enter.
    ///
    /// ```
    /// use tetris_core::{Piece, Rules, Setup};
    ///
    /// let pieces = [Piece::T, Piece::I, Piece::O];
    /// let game = Setup::new(Rules::guideline(), 1).queue(&pieces).start()?;
    /// assert!(game.next_pieces().map(|next| next.piece()).eq([Piece::I, Piece::O]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("preview", "queue"))]
    pub fn next_pieces(&self) -> impl ExactSizeIterator<Item = ActivePiece> + '_ {
        self.previews().map(|dealt| ActivePiece::at_entry(&self.rules, dealt))
    }

    /// The piece in hold.
    ///
    /// ```
    /// use tetris_core::{Action, Piece, Rules, Setup};
    ///
    /// let mut game = Setup::new(Rules::guideline(), 1).queue(&[Piece::T, Piece::I]).start()?;
    /// assert_eq!(game.hold(), None);
    /// game.input(Action::Hold, |_event| {});
    /// assert_eq!(game.hold(), Some(Piece::T));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hold(&self) -> Option<Piece> {
        self.hold.piece
    }

    /// Whether hold would work now.
    #[inline]
    pub fn can_hold(&self) -> bool {
        self.hold.is_allowed(&self.rules) && self.phase == Phase::Falling
    }

    /// The piece that hold would bring into play, where it would enter with no button held. It is `None`
    /// if hold cannot be used, or if that piece is not in the previews or has no room.
    ///
    /// ```
    /// use tetris_core::{Piece, Rules, Setup};
    ///
    /// let game = Setup::new(Rules::guideline(), 1).queue(&[Piece::T, Piece::I]).start()?;
    /// assert_eq!(game.active_after_hold().unwrap().piece(), Piece::I);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn active_after_hold(&self) -> Option<ActivePiece> {
        let mut hold = self.can_hold().then_some(self.hold)?;
        let incoming = hold.swap(self.falling.piece.piece(), || self.previews().next())?;
        ActivePiece::enter(&self.rules, self.board(), incoming, None, self.combo())
    }

    /// The score.
    #[inline]
    pub fn score(&self) -> u64 {
        self.progress.tally.score
    }

    /// How many rows locks have destroyed, with any that were [added](crate::Input::add_lines).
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
    ///
    /// ```
    /// use tetris_core::{Mode, Rules, Setup};
    ///
    /// let game = Setup::new(Rules::guideline(), 1).mode(Mode::SPRINT).start()?;
    /// assert_eq!(game.lines_left(), Some(40));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn lines_left(&self) -> Option<u32> {
        let done =
            if matches!(self.mode, Mode::Dig { .. }) { self.dig.dug() } else { self.lines() };
        Some(self.mode.lines()?.saturating_sub(done))
    }

    /// How many locks in a row have cleared rows, up to the latest. If the next lock clears rows
    /// too, this will be its [`Lock::combo`](crate::Lock::combo).
    #[doc(alias = "REN")]
    pub fn combo(&self) -> u32 {
        self.progress.tally.streak
    }

    /// Whether the latest clear was *difficult*, so that another such clear would be back-to-back.
    /// A difficult clear is four rows or a spin, and under
    /// [some rules](Rules::perfect_is_difficult) a perfect clear.
    #[doc(alias = "B2B")]
    pub fn back_to_back(&self) -> bool {
        self.chain() > 0
    }

    /// How many [difficult](Game::back_to_back) clears have come in a row, with no easier clear
    /// between. A chain of 3 is usually shown as "B2B ×2". It counts past 1 only under rules with a
    /// [surge](Rules::surge_chain) or [attack that grows with it](Rules::growing_back_to_back).
    ///
    /// ```
    /// use tetris_core::{Action, Piece, Rules, Setup};
    ///
    /// let setup = Setup::new(Rules::league(), 1).stack("GGG....GGG".parse()?);
    /// let mut game = setup.queue(&[Piece::I]).back_to_back(true).start()?;
    /// assert_eq!(game.chain(), 1);
    /// game.input(Action::HardDrop, |_event| {}); // a perfect clear, which is difficult here
    /// assert_eq!(game.chain(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "B2B")]
    pub fn chain(&self) -> u32 {
        self.progress.tally.chain.into()
    }

    /// The rows of attack that the back-to-back [chain](Game::chain) has stored up. An easy clear
    /// would end the chain and send them.
    pub fn charged_surge(&self) -> u32 {
        surge_of(&self.rules, self.progress.tally.chain, self.rules.attack_boost(self.tick()))
            .into()
    }

    /// The grade that the player has earned, under rules that have [grades](Rules::grades).
    ///
    /// ```
    /// use tetris_core::{Game, Input, Rules};
    ///
    /// let mut game = Game::new(Rules::arcade(), 1);
    /// assert_eq!(game.grade().unwrap().to_string(), "9");
    /// game.apply(Input::add_points(400), |_event| {})?;
    /// assert_eq!(game.grade().unwrap().to_string(), "8");
    /// # Ok::<(), tetris_core::InputError>(())
    /// ```
    pub fn grade(&self) -> Option<Grade> {
        self.progress.grade(&self.rules)
    }

    /// Under rules in which each piece raises the level, the next level that takes a clear to
    /// reach: at level 42 it is 100, because pieces alone stop at 99. The arcade shows it under the
    /// level.
    #[doc(alias = "section")]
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
            .map(|_| self.timers.fall_gauge(&self.gravity))?;
        let drop = self.buttons.repeat.drop_gauge(self.soft_drop_gravity());
        Some(drop.filter(|drop| drop.of(u32::MAX) > gravity.of(u32::MAX)).unwrap_or(gravity))
    }

    /// How near the piece is to locking by itself. It is `None` unless a piece is on the ground, and in a
    /// game with no gravity.
    ///
    /// ```
    /// use tetris_core::{Action, Game, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// while game.input(Action::SoftDrop, |_event| {}) {}
    /// game.advance(250, |_event| {}); // half of the lock delay
    /// assert_eq!(game.lock_progress().unwrap().of(100), 50);
    /// ```
    #[doc(alias = "lock delay")]
    pub fn lock_progress(&self) -> Option<Gauge> {
        if self.is_resting() {
            return Some(self.timers.lock_gauge(&self.rules));
        }
        (self.falling.grounded && !self.gravity.is_off())
            .then(|| self.timers.fall_gauge(&self.gravity))
    }

    /// How many more shifts and turns will restart the lock delay. It is 0 under rules in which
    /// moves never restart it, and when no piece is in play.
    #[doc(alias = "move reset")]
    pub fn resets_left(&self) -> u32 {
        match self.rules.locking() {
            Locking::Delay if self.active().is_none() => 0,
            Locking::Delay => self.rules.lock_resets().saturating_sub(self.timers.resets).into(),
            Locking::Gravity | Locking::Step => 0,
        }
    }

    /// How many pieces have locked. Divide it by the seconds of [`Game::elapsed`] for pieces per
    /// second.
    #[inline]
    #[doc(alias = "PPS")]
    pub fn pieces(&self) -> u64 {
        self.progress.pieces()
    }

    /// How many ticks have run.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.time.tick()
    }

    /// The time played: [`Game::tick`] as real time.
    pub fn elapsed(&self) -> Duration {
        self.rules.tick_rate().duration(self.tick())
    }

    /// The ticks until the next piece enters, during an entry or clear delay.
    #[doc(alias = "ARE")]
    pub fn ticks_until_entry(&self) -> Option<u64> {
        (self.phase == Phase::Waiting).then_some(self.entry_delay.into())
    }

    /// The reason that was given to [`Input::end`](crate::Input::end), if that ended the game.
    pub fn ending(&self) -> Option<u32> {
        (self.check_game_over() == Some(GameOver::Ended)).then_some(self.progress.ending)
    }

    /// A small copy of what the player can see, for a bot or solver to search from. A frozen piece
    /// can no longer be moved, so the position then has no piece in play.
    ///
    /// ```
    /// use tetris_core::{Action, Game, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// let position = game.position();
    /// game.input(Action::HardDrop, |_event| {});
    /// assert_eq!(position.board().stack_height(), 0); // it is a copy, and stays as it was
    /// assert_eq!(game.position().board(), game.board());
    /// ```
    pub fn position(&self) -> Position {
        let mut next = [Dealt::BLANK; _];
        next.iter_mut().zip(self.previews()).for_each(|(slot, dealt)| *slot = dealt);
        let shows_every_piece =
            self.queue.is_supplied() && self.queue.iter().len() <= self.rules.previews();
        Position {
            board: *self.board(),
            tally: self.progress.tally,
            active: self.active().filter(|_| self.phase == Phase::Falling).into(),
            last_move: self.falling.last_move,
            next,
            next_count: self.previews().len() as u8,
            hold: Hold { plays_last: self.hold.plays_last && shows_every_piece, ..self.hold },
            bag: self.queue.bag_after_previews(&self.rules),
            garbage: self.waiting_garbage() as u16,
            travelling: self.travelling_garbage() as u16,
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
