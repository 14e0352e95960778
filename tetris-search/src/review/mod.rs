//! Judges each move of a replay beside the strong bot's, from what the player could see and reach.
//!
//! ```
//! use tetris_core::replay::RecordedGame;
//! use tetris_core::{Action, Game, Input, Rules};
//! use tetris_search::bot::Goal;
//! use tetris_search::review::{Reviewer, Turns};
//!
//! let mut recorded = RecordedGame::new(Game::new(Rules::guideline(), 1));
//! for _ in 0..4 {
//!     recorded.apply(Input::act(Action::HardDrop), |_event| {})?;
//! }
//! let replay = recorded.replay().unwrap();
//! let reviewer = Reviewer::new(&replay, Goal::of(replay.start()));
//! let verdicts: Vec<_> = Turns::of(&replay).map(|turn| reviewer.judge(&turn)).collect();
//! assert!(verdicts.len() == 4 && verdicts.iter().any(|verdict| verdict.is_mistake()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod reviewer;
mod speed;
mod turns;

pub use reviewer::{Reviewer, Verdict};
pub use turns::{Turn, Turns};
