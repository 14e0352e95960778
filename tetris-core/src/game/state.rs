//! A game's parts, put together.

use super::event::{Event, EventKind};
use super::handling::Handling;
use super::mode::Mode;
use super::parts::buttons::Buttons;
use super::parts::dig::Dig;
use super::parts::falling::{Falling, Phase};
use super::parts::garbage::Garbage;
use super::parts::hold::Hold;
use super::parts::progress::Progress;
use super::parts::queue::Queue;
use super::parts::time::Time;
use super::parts::timers::Timers;
use crate::rules::Rules;
use crate::rules::randomizer::Dealer;
use crate::stack::Stack;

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
// With this alignment a game is cloned in whole 32-byte vectors, none of which crosses a cache
// line.
#[repr(align(32))]
pub struct Game {
    pub(super) rules: Rules,
    pub(super) mode: Mode,
    pub(super) stack: Stack,
    pub(super) progress: Progress,
    pub(super) queue: Queue,
    pub(super) hold: Hold,
    pub(super) garbage: Garbage,
    pub(super) phase: Phase,
    pub(super) falling: Falling,
    pub(super) timers: Timers,
    pub(super) buttons: Buttons,
    pub(super) time: Time,
    pub(super) dig: Dig,
}

impl Clone for Game {
    // If this is inlined, the compiler copies the rules twice.
    #[inline(never)]
    fn clone(&self) -> Self {
        Self { rules: self.rules.clone(), stack: self.stack.clone(), ..*self }
    }
}

impl Game {
    /// An endless game on an empty board at the rules' lowest level, with its first piece in play
    /// unless the rules [delay it](Rules::first_entry_delay).
    /// [`Setup`](crate::Setup) makes any other.
    ///
    /// ```
    /// use tetris_core::{Game, Rules};
    ///
    /// let game = Game::new(Rules::guideline(), 1);
    /// assert_eq!((game.level(), game.score()), (1, 0));
    /// assert!(game.active().is_some());
    /// ```
    #[inline(always)]
    pub fn new(rules: Rules, seed: u64) -> Self {
        let (queue, level) = (Queue::new(Dealer::new(seed), false), rules.lowest_level().into());
        let mut game = Self::empty(rules, queue, level, Mode::Endless, Handling::new());
        game.enter_first();
        game
    }

    /// The game before its first piece enters.
    #[inline(always)]
    pub(super) fn empty(
        rules: Rules,
        queue: Queue,
        level: u16,
        mode: Mode,
        handling: Handling,
    ) -> Self {
        let has_no_gravity = rules.no_gravity() || mode == Mode::Zen;
        Self {
            mode,
            stack: Stack::empty(rules.board.width, rules.board.height),
            progress: Progress::new(&rules, level),
            queue,
            hold: Hold::default(),
            garbage: Garbage::NONE,
            phase: Phase::Waiting,
            falling: Falling::NONE,
            timers: Timers::new(&rules, level.into(), has_no_gravity),
            buttons: Buttons::new(&rules, handling),
            time: Time::new(&rules, mode, has_no_gravity),
            dig: Dig::default(),
            rules,
        }
    }

    #[inline]
    pub(super) fn emit(&self, on: &mut impl FnMut(Event), kind: EventKind) {
        on(Event { tick: self.time.tick(), kind });
    }
}
