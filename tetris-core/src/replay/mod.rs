//! Recording a game, proving that it plays the same again, and watching it.
//!
//! ```
//! use tetris_core::replay::{Playback, Replay};
//! use tetris_core::{Action, Game, Input, Rules};
//!
//! let mut game = Game::new(Rules::guideline(), 3);
//! let mut replay = Replay::new(&game);
//! for action in [Action::Left, Action::HardDrop, Action::HardDrop] {
//!     game.advance(250, |_event| {});
//!     replay.apply(&mut game, Input::act(action), |_event| {})?;
//! }
//! assert_eq!(replay.verify()?, game);
//!
//! let mut playback = Playback::new(replay);
//! playback.seek_piece(1);
//! assert_eq!(playback.game().tick(), 500);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game_replay;
mod log;
mod match_replay;
mod playback;
mod recorded_game;
mod recorded_match;
mod signs;
#[cfg(feature = "serde")]
mod stored;
mod undo;

pub use game_replay::{Replay, VerifyError};
pub use match_replay::{MatchReplay, MatchVerifyError};
pub use playback::Playback;
pub use recorded_game::RecordedGame;
pub use recorded_match::RecordedMatch;
