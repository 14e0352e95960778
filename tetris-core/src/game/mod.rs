//! The timed game: its state, and all that a caller can read from it.

mod actions;
pub(crate) mod buttons;
mod checksum;
mod event;
pub(crate) mod garbage;
mod handling;
mod input;
mod lifecycle;
pub(crate) mod queue;
mod repeat;
mod sampled;
mod setup;
mod state;
mod timing;

use core::time::Duration;

pub use event::{Event, EventKind};
pub use garbage::GarbageError;
pub use handling::Handling;
pub use input::Input;
pub use setup::{Mode, Setup, SetupError, SupplyError};
#[cfg(feature = "serde")]
pub(crate) use {lifecycle::MAX_IDLE_LOCKS, sampled::PUSH_FRAME};

use crate::board::Board;
use crate::cells::Cells;
use crate::piece::Piece;
use crate::placement::{ActivePiece, GameOver, Position, Tally};
use crate::rules::randomizer::{Dealer, Dealt};
use crate::rules::{Randomizer, Rules};
use crate::stack::Stack;
use buttons::ButtonState;
use garbage::Garbage;
use queue::Queue;
pub(crate) use state::{Falling, Pace, Phase};

/// One player's game: a plain value with no heap, which the same calls always take to the same state.
///
/// Time is counted in ticks and passes only in [`Game::advance`]. Actions happen between ticks, in
/// the order given. Each call reports what happened to a closure. After game over nothing changes
/// the game.
///
/// ```
/// use tetris_core::{Action, Game, Rules};
///
/// let mut game = Game::new(Rules::classic(), 42);
/// game.input(Action::Left, |_event| {});
/// game.step(|_event| {});
/// game.press(Action::Right, |_event| {});
/// game.advance(800, |event| println!("{event:?}"));
/// game.release(Action::Right, |_event| {});
/// let snapshot = game.clone();
/// assert!(snapshot == game && snapshot.checksum() == game.checksum());
/// if game.check_game_over().is_none() {
///     println!("{} {}", game.score(), game.lines());
/// }
/// ```
#[derive(Debug, PartialEq, Eq)]
// Two games that are aligned alike are copied without any read that straddles a cache line.
#[repr(align(32))]
pub struct Game {
    pub(crate) rules: Rules,
    pub(crate) mode: Mode,
    pub(crate) handling: Handling,
    pub(crate) stack: Stack,
    pub(crate) tally: Tally,
    pub(crate) queue: Queue,
    pub(crate) garbage: Garbage,
    pub(crate) phase: Phase,
    pub(crate) falling: Falling,
    pub(crate) hold: Option<Piece>,
    pub(crate) hold_used: bool,
    pub(crate) buttons: ButtonState,
    pub(crate) tick: u64,
    /// Thousandths of a tick towards the next step of gravity.
    pub(crate) gravity: u64,
    /// Ticks until the next piece enters, in [`Phase::Waiting`]; otherwise 0.
    pub(crate) entry_wait: u32,
    pub(crate) pieces: u64,
    /// Locks since the last input.
    pub(crate) idle_locks: u16,
    pub(crate) pace: Pace,
}

impl Clone for Game {
    // Inlined, the compiler copies the rules by way of a temporary.
    #[inline(never)]
    fn clone(&self) -> Self {
        Self { rules: self.rules.clone(), stack: self.stack.clone(), ..*self }
    }
}

impl Game {
    /// An endless game on an empty board at the rules' lowest level, with its first piece in play.
    /// [`Setup`] makes any other.
    #[inline(always)]
    pub fn new(rules: Rules, seed: u64) -> Self {
        let (queue, level) = (Queue::new(Dealer::new(seed), false), rules.lowest_level);
        let mut game = Self::empty(rules, queue, level, Mode::Endless, Handling::new());
        game.enter_next(&mut |_| {});
        game
    }

    #[inline(always)]
    fn empty(rules: Rules, queue: Queue, level: u8, mode: Mode, handling: Handling) -> Self {
        Self {
            mode,
            handling,
            stack: Stack::empty(rules.width, rules.height),
            tally: Tally::new(level),
            queue,
            garbage: Garbage::NONE,
            phase: Phase::Waiting,
            falling: Falling::NONE,
            hold: None,
            hold_used: false,
            buttons: ButtonState::new(&rules),
            tick: 0,
            gravity: 0,
            entry_wait: 0,
            pieces: 0,
            idle_locks: 0,
            pace: Pace::new(&rules, level.into(), mode, handling),
            rules,
        }
    }

    /// The rules that it is played under.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seed that it started from.
    pub fn seed(&self) -> u64 {
        self.queue.dealer.random.seed
    }

    /// What ends it, besides topping out.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// How its held buttons repeat.
    pub fn handling(&self) -> Handling {
        self.handling
    }

    /// The locked cells, with their tiles. The piece in play is not among them.
    #[inline]
    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    /// The locked cells, as bits.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.stack.board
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
        self.rules.randomizer != Randomizer::Bag
            || self.queue.supplied
            || hidden.len() == 0
            || hidden.any(|dealt| dealt.piece() == piece)
    }

    /// The piece in hold.
    pub fn hold(&self) -> Option<Piece> {
        self.hold
    }

    /// Whether hold would work now.
    #[inline]
    pub fn can_hold(&self) -> bool {
        self.rules.hold && !self.hold_used && self.phase == Phase::Falling
    }

    /// The score.
    #[inline]
    pub fn score(&self) -> u64 {
        self.tally.score
    }

    /// How many rows have been destroyed.
    #[inline]
    pub fn lines(&self) -> u32 {
        self.tally.lines
    }

    /// The level.
    #[inline]
    pub fn level(&self) -> u32 {
        self.tally.level
    }

    /// How many pieces have locked.
    #[inline]
    pub fn pieces(&self) -> u64 {
        self.pieces
    }

    /// How many ticks have run.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// How long those ticks last.
    pub fn elapsed(&self) -> Duration {
        self.rules.tick_rate.duration(self.tick)
    }

    /// The ticks until the next piece enters, during an entry or clear delay.
    pub fn ticks_until_entry(&self) -> Option<u64> {
        (self.phase == Phase::Waiting).then_some(self.entry_wait.into())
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
            board: self.stack.board,
            tally: self.tally,
            active: self.active().filter(|_| self.phase == Phase::Falling),
            last_move: self.falling.last_move,
            next,
            next_count: self.previews().len() as u8,
            hold: self.hold,
            hold_used: self.hold_used,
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

    #[inline]
    fn emit(&self, on: &mut impl FnMut(Event), kind: EventKind) {
        on(Event { tick: self.tick, kind });
    }
}
