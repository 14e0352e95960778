//! Who plays the other side of a match.

mod remote_game;
pub mod server;
mod style;

pub use style::Style;
