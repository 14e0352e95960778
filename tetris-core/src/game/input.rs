//! Every way to change a game between ticks, as one value.

use super::handling::Handling;
use crate::action::Action;
use crate::piece::Piece;
use crate::tile::Tile;

/// A call on a [`Game`](crate::Game), as a value to record or send. [`Game::apply`](crate::Game::apply) makes the call.
///
/// Some inputs are *edits*: they change what no player could, such as a cell of the stack or the score.
/// They are recorded, saved and rolled back like any other. An input that is not valid does nothing, and
/// `apply` says why.
///
/// ```
/// use tetris_core::{Game, Input, Rules, Tile};
///
/// let mut game = Game::new(Rules::guideline(), 1);
/// for edit in [Input::rise(2, 1 << 9), Input::set_tile(0, 1, Some(Tile::ITEMS[0])), Input::add_points(50)] {
///     game.apply(edit, |_event| {})?;
/// }
/// assert_eq!(game.stack().to_string(), "AGGGGGGGG.\nGGGGGGGGG.\n");
/// # Ok::<(), tetris_core::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// [`Game::input`](crate::Game::input).
    #[non_exhaustive]
    Act {
        /// The action.
        action: Action,
    },
    /// [`Game::press`](crate::Game::press).
    #[non_exhaustive]
    Press {
        /// The button.
        action: Action,
    },
    /// [`Game::release`](crate::Game::release).
    #[non_exhaustive]
    Release {
        /// The button.
        action: Action,
    },
    /// [`Game::step`](crate::Game::step).
    Step,
    /// [`Game::receive_garbage`](crate::Game::receive_garbage).
    #[non_exhaustive]
    Garbage {
        /// How many rows.
        rows: u32,
        /// The empty column.
        hole: u8,
    },
    /// [`Game::supply`](crate::Game::supply).
    #[non_exhaustive]
    Supply {
        /// The piece.
        piece: Piece,
    },
    /// [`Input::attack`].
    #[non_exhaustive]
    Attack {
        /// How many rows.
        rows: u32,
        /// The empty column.
        hole: u8,
    },
    /// [`Input::set_tile`].
    #[non_exhaustive]
    SetTile {
        /// The cell's column.
        x: i32,
        /// The cell's row.
        y: i32,
        /// What fills it, if anything.
        tile: Option<Tile>,
    },
    /// [`Input::rise`].
    #[non_exhaustive]
    Rise {
        /// How many rows.
        rows: u32,
        /// Their empty columns, as bits.
        holes: u32,
    },
    /// [`Input::add_points`].
    #[non_exhaustive]
    AddPoints {
        /// How many.
        points: u64,
    },
    /// [`Input::set_level`].
    #[non_exhaustive]
    SetLevel {
        /// The new level.
        level: u32,
    },
    /// [`Input::set_handling`].
    #[non_exhaustive]
    SetHandling {
        /// The new handling.
        handling: Handling,
    },
    /// [`Input::end`].
    #[non_exhaustive]
    End {
        /// The caller's own number for why.
        reason: u32,
    },
    /// [`Input::charge`].
    #[non_exhaustive]
    Charge {
        /// How long the shift has been held.
        ticks: u32,
    },
}

impl Input {
    /// One action, with no button held.
    pub const fn act(action: Action) -> Self {
        Self::Act { action }
    }

    /// A button goes down.
    pub const fn press(action: Action) -> Self {
        Self::Press { action }
    }

    /// A button comes up.
    pub const fn release(action: Action) -> Self {
        Self::Release { action }
    }

    /// Garbage arrives, as one batch of at most 255 rows, with no time spent on its way.
    pub const fn garbage(rows: u32, hole: u8) -> Self {
        Self::Garbage { rows, hole }
    }

    /// A piece joins a supplied queue.
    pub const fn supply(piece: Piece) -> Self {
        Self::Supply { piece }
    }

    /// An opponent's [`AttackSent`](crate::EventKind::AttackSent) arrives, as one batch of at most
    /// 255 rows of garbage. It [travels](crate::Rules::garbage_travel) first, if the rules say so.
    ///
    /// ```
    /// use tetris_core::{Game, Input, Rules};
    ///
    /// let mut game = Game::new(Rules::league(), 1);
    /// game.apply(Input::attack(4, 0), |_event| {})?;
    /// assert_eq!((game.waiting_garbage(), game.travelling_garbage()), (4, 4));
    /// game.advance(333, |_event| {});
    /// assert_eq!((game.waiting_garbage(), game.travelling_garbage()), (4, 0));
    /// # Ok::<(), tetris_core::InputError>(())
    /// ```
    pub const fn attack(rows: u32, hole: u8) -> Self {
        Self::Attack { rows, hole }
    }

    /// Counts `ticks` towards the repeat delay (DAS) of the shift that is held, while no time passes.
    /// It is for a key that went down during a countdown: press it as play begins, and then apply this.
    ///
    /// Under [`Buttons::Immediate`](crate::rules::Buttons::Immediate) the delay shrinks by that much. If
    /// it is used up, the shift repeats on the next tick, or at once if the handling has no interval.
    /// Under other buttons, ticks that cover [`Rules::repeat_delay`](crate::Rules::repeat_delay) charge
    /// the shift: it moves on the next frame and then at the repeat interval. Fewer do nothing.
    ///
    /// It does nothing if no shift is held, and never hurries a repeat that is within one interval.
    ///
    /// ```
    /// use tetris_core::{Action, Game, Input, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// game.press(Action::Left, |_event| {});
    /// game.apply(Input::charge(3000), |_event| {})?;
    /// game.advance(100, |_event| {}); // less than the delay of 167
    /// assert_eq!(game.active().unwrap().cells().left(), 0);
    /// # Ok::<(), tetris_core::InputError>(())
    /// ```
    #[doc(alias = "DAS")]
    pub const fn charge(ticks: u32) -> Self {
        Self::Charge { ticks }
    }

    /// An edit: fills or empties a cell of the stack. A cell of the piece in play is left alone.
    ///
    /// A row that this fills is destroyed, and counts for no points or rows. If the rows above would
    /// fall onto the piece, it moves down with them.
    ///
    /// ```
    /// use tetris_core::{Game, Input, Rules, Tile};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// game.apply(Input::set_tile(2, 0, Some(Tile::GARBAGE)), |_event| {})?;
    /// assert_eq!(game.stack().to_string(), "..G.......\n");
    /// # Ok::<(), tetris_core::InputError>(())
    /// ```
    pub const fn set_tile(x: i32, y: i32, tile: Option<Tile>) -> Self {
        Self::SetTile { x, y, tile }
    }

    /// An edit: rows of garbage rise now, and no attack can cancel them. They are empty in each column x
    /// for which `holes` has bit x set, and it needs at least one hole.
    ///
    /// The piece in play is lifted as little as it must be. If it, or a cell of the stack, is pushed past
    /// the top, the game ends.
    ///
    /// ```
    /// use tetris_core::{Game, Input, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// game.apply(Input::rise(1, 1 << 0 | 1 << 3), |_event| {})?;
    /// assert_eq!(game.stack().to_string(), ".GG.GGGGGG\n");
    /// # Ok::<(), tetris_core::InputError>(())
    /// ```
    pub const fn rise(rows: u32, holes: u32) -> Self {
        Self::Rise { rows, holes }
    }

    /// An edit: adds to the score. It causes no event.
    ///
    /// ```
    /// use tetris_core::{Game, Input, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// game.apply(Input::add_points(50), |_event| {})?;
    /// assert_eq!(game.score(), 50);
    /// # Ok::<(), tetris_core::InputError>(())
    /// ```
    pub const fn add_points(points: u64) -> Self {
        Self::AddPoints { points }
    }

    /// An edit: sets the level, and with it the speed. It then rises only when the rules would take it
    /// higher.
    ///
    /// ```
    /// use tetris_core::{Game, Input, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// game.apply(Input::set_level(15), |_event| {})?;
    /// assert_eq!(game.level(), 15);
    /// # Ok::<(), tetris_core::InputError>(())
    /// ```
    pub const fn set_level(level: u32) -> Self {
        Self::SetLevel { level }
    }

    /// An edit: changes how held buttons repeat. A shift that is held starts its delay again.
    ///
    /// ```
    /// use tetris_core::{Game, Handling, Input, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// let handling = Handling::new().with_repeat_delay(100);
    /// game.apply(Input::set_handling(handling), |_event| {})?;
    /// assert_eq!(game.handling(), handling);
    /// # Ok::<(), tetris_core::InputError>(())
    /// ```
    pub const fn set_handling(handling: Handling) -> Self {
        Self::SetHandling { handling }
    }

    /// An edit: ends the game with [`GameOver::Ended`](crate::GameOver::Ended). `reason` is any number
    /// of your own, which [`Game::ending`](crate::Game::ending) gives back. In a match, that player loses.
    ///
    /// ```
    /// use tetris_core::{Game, GameOver, Input, Rules};
    ///
    /// const GAVE_UP: u32 = 7;
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// game.apply(Input::end(GAVE_UP), |_event| {})?;
    /// assert_eq!((game.check_game_over(), game.ending()), (Some(GameOver::Ended), Some(GAVE_UP)));
    /// # Ok::<(), tetris_core::InputError>(())
    /// ```
    pub const fn end(reason: u32) -> Self {
        Self::End { reason }
    }

    /// Whether it is an edit. The score or time of an edited game is no fair match for others, so a
    /// high-score table should check this.
    ///
    /// ```
    /// use tetris_core::{Action, Input};
    ///
    /// assert!(Input::add_points(50).is_edit());
    /// assert!(!Input::act(Action::Left).is_edit());
    /// ```
    pub const fn is_edit(self) -> bool {
        match self {
            Self::Act { .. }
            | Self::Press { .. }
            | Self::Release { .. }
            | Self::Step
            | Self::Garbage { .. }
            | Self::Supply { .. }
            | Self::Attack { .. }
            | Self::Charge { .. } => false,
            Self::SetTile { .. }
            | Self::Rise { .. }
            | Self::AddPoints { .. }
            | Self::SetLevel { .. }
            | Self::SetHandling { .. }
            | Self::End { .. } => true,
        }
    }
}
