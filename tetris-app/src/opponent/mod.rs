//! Who plays the other side of a match.

mod kind;
mod style;
pub mod tbp;

pub use kind::{Opponent, Strength};
pub use style::Style;
