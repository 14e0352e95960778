//! All that a caller can read from a game.

use core::time::Duration;

use super::handling::Handling;
use super::mode::Mode;
use super::parts::falling::Phase;
use super::state::Game;
use crate::board::Board;
use crate::cells::Cells;
use crate::piece::Piece;
use crate::placement::{ActivePiece, GameOver, Position};
use crate::rules::randomizer::Dealt;
use crate::rules::{Randomizer, Rules};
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

    /// Under [`Randomizer::Bag`], whether the piece after the previews could be `piece`: what a
    /// player knows from counting. Under other randomizers, and with a supplied queue, it is true.
    pub fn could_come_next(&self, piece: Piece) -> bool {
        let mut hidden = self.queue.iter().skip(self.rules.previews());
        self.rules.randomizer() != Randomizer::Bag
            || self.queue.is_supplied()
            || hidden.len() == 0
            || hidden.any(|dealt| dealt.piece() == piece)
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
            garbage: self.waiting_garbage() as u16,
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
