//! The textures of letters, each drawn at its exact size.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ab_glyph::OutlinedGlyph;
use anyhow::Result;
use sdl2::pixels::Color;
use sdl2::rect::Rect;
use sdl2::render::{BlendMode, Texture, TextureCreator};

use super::sprites::texture;
use crate::fonts::{GlyphName, Typesetter};

pub struct Glyph<'t> {
    pub texture: Texture<'t>,
    /// From the pen, on the baseline.
    pub place: Rect,
}

/// By name and size. A space has no picture.
#[derive(Default)]
pub struct Glyphs<'t>(HashMap<(GlyphName, i32), Option<Glyph<'t>>>);

impl<'t> Glyphs<'t> {
    pub fn get<C>(
        &mut self,
        creator: &'t TextureCreator<C>,
        typesetter: &Typesetter,
        name: GlyphName,
        size: i32,
    ) -> Result<Option<&mut Glyph<'t>>> {
        let glyph = match self.0.entry((name, size)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let outline = typesetter.outline(name, size);
                entry.insert(outline.map(|outline| rasterise(creator, &outline)).transpose()?)
            }
        };
        Ok(glyph.as_mut())
    }
}

fn rasterise<'t, C>(creator: &'t TextureCreator<C>, outline: &OutlinedGlyph) -> Result<Glyph<'t>> {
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
    Ok(Glyph { texture, place })
}
