//! Why a game refuses an input.

/// Why a game refused an [`Input`](crate::Input). The game is as it was before.
///
/// ```
/// use tetris_core::{Action, Game, Input, InputError, Rules};
///
/// let mut game = Game::new(Rules::nes(), 1);
/// assert_eq!(game.apply(Input::act(Action::Hold), |_event| {}), Err(InputError::NotInRules));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// The game or the match has ended.
    #[error("the game is over")]
    GameOver,
    /// The rules lack the action, as `nes` lacks hold.
    #[error("these rules have no such action")]
    NotInRules,
    /// The next piece has yet to enter, or the piece is frozen.
    #[error("no piece can be moved now")]
    NoPiece,
    /// A wall, the floor or the stack is in the way.
    #[error("the piece has no room to move that way")]
    Blocked,
    /// Hold works once between locks.
    #[error("hold has been used since the last lock")]
    HoldUsed,
    /// Garbage's hole is not in a column of the board.
    #[error("the hole must be in a column from 0 to {last}, not {hole}")]
    #[non_exhaustive]
    Hole {
        /// The column given.
        hole: u8,
        /// The board's last column.
        last: u8,
    },
    /// The game was not set up with a [queue](crate::Setup::queue).
    #[error("the game deals its own pieces; only one that began with a queue can be supplied")]
    DealsOwnPieces,
    /// See [`Game::supply_room`](crate::Game::supply_room).
    #[error("the game has no room for a supplied piece")]
    QueueFull,
    /// The cell is beyond a wall, the floor or the top row.
    #[error("the cell is not on the board")]
    OffBoard,
    /// The piece in play covers the cell.
    #[error("the piece in play is on that cell")]
    UnderPiece,
    /// Rising rows had no hole, or one beyond the right wall.
    #[error("rising rows need at least one hole, and every hole must be on the board")]
    Holes,
    /// The rules have no such level.
    #[error("these rules have no such level")]
    Level,
}
