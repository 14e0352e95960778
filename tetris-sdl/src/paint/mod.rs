//! Draws the app's view. Every size follows from one unit in whole pixels, and sprites and letters are
//! made for that unit, so nothing is ever scaled.

mod animation;
mod board;
mod brush;
mod cards;
mod chart;
mod footer;
mod glyphs;
mod lettering;
mod painter;
mod palette;
mod panel;
mod results;
mod scrolling;
mod sides;
mod sprites;
mod stepper;
mod table;
mod well;
mod wrapping;

pub use painter::Painter;
pub use palette::tile_colour;
