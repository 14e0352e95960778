//! Draws the app's view. Every size follows from one unit in whole pixels, and sprites and letters are
//! made for that unit, so nothing is ever scaled.

mod animation;
mod board;
mod brush;
mod footer;
mod painter;
mod palette;
mod panel;
mod sprites;
mod text;
mod well;

pub use painter::Painter;
pub use palette::tile_colour;
pub use text::has_glyph;
