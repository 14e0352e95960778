//! A game's parts, put together.

use super::buttons::ButtonState;
use super::dig::Dig;
use super::event::{Event, EventKind, OnEvent};
use super::garbage_queue::Garbage;
use super::gravity::Gravity;
use super::handling::Handling;
use super::mode::Mode;
use super::phase::{Falling, Phase};
use super::piece_queue::Queue;
use super::progress::Progress;
use super::time::Time;
use super::timers::Timers;
use crate::placement::Hold;
use crate::rules::Rules;
use crate::stack::Stack;

/// One player's game: a plain value with no heap, which the same calls always take to the same state.
///
/// Time is counted in ticks and passes only in [`Game::advance`]. Actions happen between ticks, in
/// the order given. Each call reports what happened to a closure. After game over nothing changes
/// the game, but [`Input::Revive`](crate::Input::Revive).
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
// The fields that every move uses come last and together, so that they share cache lines.
#[repr(C, align(32))]
pub struct Game {
    /// Those in force, after any stages and edits.
    pub(super) rules: Rules,
    /// What edits have added to a hash of the rules, for the checksum. It is 0 again once they are reversed.
    pub(super) rule_edits: u64,
    pub(super) mode: Mode,
    pub(super) dig: Dig,
    pub(super) garbage: Garbage,
    pub(super) queue: Queue,
    pub(super) stack: Stack,
    pub(super) progress: Progress,
    pub(super) falling: Falling,
    pub(crate) gravity: Gravity,
    pub(crate) timers: Timers,
    pub(crate) buttons: ButtonState,
    pub(super) time: Time,
    /// The ticks until the next piece enters. It is 0 unless the game is waiting for one.
    pub(super) entry_delay: u32,
    pub(super) hold: Hold,
    pub(super) phase: Phase,
}

impl Clone for Game {
    // If this is inlined, the compiler copies the rules twice.
    #[inline(never)]
    fn clone(&self) -> Self {
        Self { rules: self.rules.clone(), stack: self.stack.clone(), ..*self }
    }
}

impl Game {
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
        let gravity = Gravity::new(&rules, level.into(), 0, has_no_gravity);
        Self {
            rule_edits: 0,
            mode,
            stack: Stack::empty(rules.board.width, rules.board.height),
            progress: Progress::new(&rules, level),
            queue,
            hold: Hold::default(),
            garbage: Garbage::NONE,
            phase: Phase::Waiting,
            falling: Falling::NONE,
            gravity,
            timers: Timers::starting_at(0),
            entry_delay: 0,
            buttons: ButtonState::new(&rules, handling, gravity.speed),
            time: Time::new(&rules, mode, has_no_gravity),
            dig: Dig::default(),
            rules,
        }
    }

    #[inline]
    pub(super) fn emit(&self, on: OnEvent, kind: EventKind) {
        on(self.event(kind));
    }

    #[inline]
    pub(super) fn event(&self, kind: EventKind) -> Event {
        Event { tick: self.time.tick(), kind }
    }
}
