//! A strong bot. It plays for a [`Goal`], and searches for as long as it is allowed to.
//!
//! ```
//! use tetris_core::{Game, Rules};
//! use tetris_search::bot::{Budget, Search};
//!
//! let mut game = Game::new(Rules::guideline(), 1);
//! for _ in 0..20 {
//!     let mut search = Search::new(game.rules(), &game.position());
//!     search.think(Budget::nodes(2_000));
//!     game.play(search.plan().expect("there is room").first(), |_event| {})?;
//! }
//! assert_eq!(game.pieces(), 20);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod branches;
mod budget;
mod clock;
mod facts;
mod frontier;
mod goal;
mod judge;
mod line;
mod network;
mod node;
mod perfect;
mod plan;
mod reach;
mod search;
mod standings;
#[cfg(feature = "tuner")]
#[doc(hidden)]
pub mod tuner;
mod weights;

pub use budget::Budget;
pub use goal::Goal;
pub use plan::Plan;
pub use search::Search;
#[cfg(all(target_family = "wasm", feature = "fetched-weights"))]
#[doc(hidden)]
pub use weights::FETCHED_WEIGHTS;
