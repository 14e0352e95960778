//! Who plays the other side of a match.

mod style;
pub mod tbp;

pub use style::Style;
pub(crate) use style::paced_search;
pub use tetris_formats::save::{Opponent, Speed, Strength};
