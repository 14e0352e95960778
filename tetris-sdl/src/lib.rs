//! The window's parts, as a library so that tests and benchmarks can drive them. It has no API promise.
//!
//! A [`Shell`] turns SDL's events into the app's keys, and the game's events into effects and sounds.
//! A [`Painter`] draws the app's view. Neither can change the game or its timing.

mod effects;
mod keyboard;
mod pads;
mod paint;
mod shell;
pub mod sound;

pub use pads::Pads;
pub use paint::{Painter, tile_colour};
pub use shell::Shell;
