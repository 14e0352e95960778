//! Letters, from a font that is built in, drawn at their exact size.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ab_glyph::{Font, FontRef, ScaleFont};
use anyhow::Result;
use sdl2::pixels::Color;
use sdl2::rect::Rect;
use sdl2::render::{BlendMode, Texture, TextureCreator};

use super::sprites::texture;

/// A size in pixels, and a weight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Face {
    pub size: i32,
    pub bold: bool,
}

pub struct Glyph<'t> {
    pub texture: Texture<'t>,
    /// From the pen, on the baseline.
    pub place: Rect,
}

pub struct Glyphs<'t> {
    fonts: [FontRef<'static>; 2],
    /// A space has no picture.
    cache: HashMap<(char, Face), Option<Glyph<'t>>>,
}

/// Whether the font can draw a character. It has no Thai or Korean, for example.
pub fn has_glyph(character: char) -> bool {
    FontRef::try_from_slice(dejavu::sans::bold()).is_ok_and(|font| font.glyph_id(character).0 != 0)
}

impl<'t> Glyphs<'t> {
    pub fn new() -> Self {
        let fonts = [dejavu::sans::regular(), dejavu::sans::bold()];
        Self {
            fonts: fonts
                .map(|font| FontRef::try_from_slice(font).expect("the built-in fonts are valid")),
            cache: HashMap::new(),
        }
    }

    pub fn advance(&self, character: char, face: Face) -> f32 {
        let font = self.fonts[usize::from(face.bold)].as_scaled(face.size as f32);
        font.h_advance(font.glyph_id(character))
    }

    pub fn width(&self, text: &str, face: Face) -> i32 {
        text.chars().map(|character| self.advance(character, face)).sum::<f32>().ceil() as i32
    }

    pub fn get<C>(
        &mut self,
        creator: &'t TextureCreator<C>,
        character: char,
        face: Face,
    ) -> Result<Option<&mut Glyph<'t>>> {
        let glyph = match self.cache.entry((character, face)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(rasterise(
                creator,
                &self.fonts[usize::from(face.bold)],
                character,
                face.size,
            )?),
        };
        Ok(glyph.as_mut())
    }
}

fn rasterise<'t, C>(
    creator: &'t TextureCreator<C>,
    font: &FontRef,
    character: char,
    size: i32,
) -> Result<Option<Glyph<'t>>> {
    let Some(outline) = font.outline_glyph(font.glyph_id(character).with_scale(size as f32)) else {
        return Ok(None);
    };
    let bounds = outline.px_bounds();
    let place = Rect::new(
        bounds.min.x as i32,
        bounds.min.y as i32,
        bounds.width() as u32,
        bounds.height() as u32,
    );
    let mut cover = vec![0; (place.width() * place.height()) as usize];
    // Light letters on a dark background look thin, so their edge pixels are made more opaque.
    outline.draw(|x, y, amount| {
        cover[(y * place.width() + x) as usize] = (amount.powf(0.8) * 255.0) as u8
    });
    let mut texture = texture(creator, place.size(), true, |x, y| {
        Color::RGBA(255, 255, 255, cover[(y * place.width() + x) as usize])
    })?;
    texture.set_blend_mode(BlendMode::Blend);
    Ok(Some(Glyph { texture, place }))
}
