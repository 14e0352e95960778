//! Who plays the other side of a match.

mod kind;
mod speed;
mod style;
pub mod tbp;

pub use kind::{Opponent, Strength};
pub use speed::Speed;
pub use style::Style;
pub(crate) use style::paced_search;
