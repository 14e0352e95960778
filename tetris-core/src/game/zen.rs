//! Turns any game into one of [`Mode::Zen`].

use super::mode::Mode;
use super::parts::dig::Dig;
use super::parts::falling::Phase;
use super::parts::timers::Timers;
use super::state::Game;

impl Game {
    /// The same moment, going on in [`Mode::Zen`]: with no goal, time limit, gravity or lock delay,
    /// and no more rows of a dig. It is for practising from a moment of a replay.
    ///
    /// The stack, the pieces, the score, the level, the clock, waiting garbage and held buttons stay as
    /// they are. A frozen piece can be moved again. A game that is over stays over.
    ///
    /// This is not an [`Input`](crate::Input), so start a new replay from the result.
    ///
    /// ```
    /// use tetris_core::{Mode, Rules, Setup};
    ///
    /// let mut game = Setup::new(Rules::guideline(), 1).mode(Mode::ULTRA).start()?;
    /// game.advance(5000, |_event| {});
    /// let mut zen = game.clone().into_zen();
    /// zen.advance(1_000_000, |_event| {});
    /// assert_eq!((zen.mode(), zen.active()), (Mode::Zen, game.active()));
    /// # Ok::<(), tetris_core::SetupError>(())
    /// ```
    #[must_use]
    pub fn into_zen(mut self) -> Self {
        if self.mode == Mode::Zen {
            return self;
        }
        (self.mode, self.dig) = (Mode::Zen, Dig::default());
        self.time.drop_deadlines();
        if self.phase == Phase::Frozen {
            // No step of gravity would ever come to lock it.
            self.phase = Phase::Falling;
        }
        let entry_delay = self.timers.entry_delay;
        self.timers = Timers { entry_delay, ..Timers::new(&self.rules, self.level(), true) };
        if let Some(piece) = self.active() {
            self.timers.start_piece(&self.rules, piece);
        }
        self
    }
}
