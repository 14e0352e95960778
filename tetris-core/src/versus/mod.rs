//! Two games that send each other garbage.

mod player;
mod state;
#[cfg(feature = "serde")]
mod stored;

pub use player::{Outcome, Player};
pub use state::Match;
