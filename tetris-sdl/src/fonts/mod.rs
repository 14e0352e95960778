//! Turns text into glyphs, from the built-in font or, where that lacks one, from the system's.

mod font;
mod shaping;
mod system;

pub use font::{GlyphName, has_glyph};
pub use shaping::Typesetter;
