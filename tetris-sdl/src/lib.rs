//! The window's parts, as a library so that tests and benchmarks can drive them. It has no API promise.
//!
//! A [`Shell`] turns SDL's events into the app's keys and pointer, and the game's events into effects and sounds.
//! A [`Renderer`] draws the app's picture. Neither can change the game or its timing.

mod canvas;
mod fonts;
mod key_layout;
mod keyboard;
mod pads;
mod shell;
mod speaker;

pub use canvas::Renderer;
pub use key_layout::Layout;
pub use pads::Pads;
pub use shell::Shell;
pub use speaker::Speaker;
