//! Paints a view on any [`Canvas`]. Every size follows from one unit in whole pixels, and sprites and
//! letters are made for that unit, so nothing is ever scaled.

mod animation;
mod board;
mod brush;
mod canvas;
mod cards;
mod chart;
mod colour;
mod editor;
mod effects;
mod footer;
mod geometry;
mod image;
mod lettering;
mod mouse;
mod painter;
mod panel;
mod picture;
mod results;
mod scenery;
mod scrolling;
mod sides;
mod stepper;
mod table;
mod targets;
mod tiles;

use brush::{Align, Brush};
pub use canvas::{Canvas, Face};
pub use colour::Colour;
pub use effects::Effects;
pub use geometry::{Point, Rect};
use geometry::{Well, rect};
pub use image::Image;
pub use lettering::{GAME_OVER, Lettering};
pub use mouse::{Mouse, MouseEvent};
pub use painter::Painter;
pub use picture::Picture;
pub use targets::Targets;
