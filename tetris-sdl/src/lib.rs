//! The window's parts, as a library so that tests and benchmarks can drive them. It has no API promise.
//!
//! A [`Shell`] turns SDL's events into the app's keys and pointer, and the game's events into effects and sounds.
//! A [`Painter`] draws the app's view. Neither can change the game or its timing.

mod effects;
mod fonts;
mod keyboard;
mod layout;
mod mouse;
mod pads;
mod paint;
mod picture;
mod shell;
pub mod sound;
mod targets;

pub use layout::Layout;
pub use pads::Pads;
pub use paint::{Painter, tile_colour};
pub use picture::Picture;
pub use shell::Shell;
pub use targets::Targets;
