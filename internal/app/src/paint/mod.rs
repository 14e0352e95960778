//! Paints a view on any [`Canvas`]. Every size follows from one unit in whole pixels, and sprites and
//! letters are made for that unit, so nothing is ever scaled.

mod animation;
mod board;
mod brush;
mod canvas;
mod cards;
mod chart;
mod effects;
mod footer;
mod geometry;
mod lettering;
mod mouse;
mod painter;
mod palette;
mod panel;
mod picture;
mod results;
mod scrolling;
mod sides;
mod sprites;
mod stepper;
mod table;
mod targets;

use brush::{Align, Brush};
pub use canvas::{Canvas, Face};
pub use effects::Effects;
pub use geometry::{Point, Rect};
use geometry::{Well, rect};
pub use lettering::{GAME_OVER, Lettering};
pub use mouse::{Mouse, MouseEvent};
pub use painter::Painter;
pub use palette::{Colour, tile_colour};
pub use picture::Picture;
pub use sprites::Image;
pub use targets::Targets;
