//! Two games that send each other garbage.

mod duel;
mod player;
#[cfg(feature = "serde")]
mod stored;

pub use duel::Match;
pub use player::{Outcome, Player};
