//! The app's canvas, on an SDL renderer.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;

use ab_glyph::OutlinedGlyph;
use anyhow::{Error, Result};
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{self, BlendMode, RenderTarget, Texture, TextureCreator};
use tetris_app::paint::{Canvas, Colour, Face, Image, Painter, Picture, Point, Rect, Targets};

use crate::fonts::{GlyphName, Typesetter};

/// The window's own format, which the software renderer copies fastest.
const OPAQUE: PixelFormatEnum = PixelFormatEnum::RGB888;
/// SDL's software renderer fills a row of this many pixels or more with stores that bypass the cache,
/// which takes three times as long as copying it from a swatch of the colour.
const SLOW_FILL: i32 = 16;
/// The width is odd, since SDL also copies past the cache between rows that are aligned.
const SWATCH: (i32, i32) = (255, 16);
/// A glow makes new colours as it fades, so all swatches are forgotten when there are this many.
const MOST_SWATCHES: usize = 512;

/// Draws pictures, and keeps their textures and fonts from one to the next.
pub struct Renderer<'t, C> {
    painter: Painter,
    textures: Textures<'t, C>,
    typesetter: RefCell<Typesetter>,
}

impl<'t, C> Renderer<'t, C> {
    /// Characters that the built-in font lacks come from the folder `fonts`, or else from the system.
    pub fn new(creator: &'t TextureCreator<C>, fonts: Option<PathBuf>) -> Self {
        let (images, swatches, glyphs) = Default::default();
        let textures = Textures { creator, images, swatches, glyphs };
        Self { painter: Painter::default(), textures, typesetter: Typesetter::new(fonts).into() }
    }

    /// For when SDL has lost them.
    pub fn forget_textures(&mut self) {
        self.textures.clear();
    }

    /// Returns what can be clicked in the picture.
    pub fn draw<T: RenderTarget>(
        &mut self,
        target: &mut render::Canvas<T>,
        picture: Picture,
    ) -> Result<Targets> {
        let Self { painter, textures, typesetter } = self;
        let size = target.output_size().map_err(Error::msg)?;
        let is_software = target.info().name == "software";
        let mut canvas =
            SdlCanvas { target, size, is_software, textures, typesetter, result: Ok(()) };
        let targets = painter.paint(&mut canvas, picture);
        canvas.result.map(|()| targets)
    }
}

struct Textures<'t, C> {
    creator: &'t TextureCreator<C>,
    images: HashMap<Image, Texture<'t>>,
    swatches: HashMap<Colour, Texture<'t>>,
    /// By name, size and opaque colour, each with its place from the pen. A space has none. The software
    /// renderer would be slow to tint them.
    glyphs: HashMap<(GlyphName, i32, Colour), Option<(Texture<'t>, Rect)>>,
}

impl<C> Textures<'_, C> {
    fn clear(&mut self) {
        self.images.clear();
        self.swatches.clear();
        self.glyphs.clear();
    }
}

struct SdlCanvas<'a, 't, T: RenderTarget, C> {
    target: &'a mut render::Canvas<T>,
    size: (u32, u32),
    is_software: bool,
    textures: &'a mut Textures<'t, C>,
    typesetter: &'a RefCell<Typesetter>,
    /// After an error nothing more is drawn.
    result: Result<()>,
}

impl<T: RenderTarget, C> SdlCanvas<'_, '_, T, C> {
    fn attempt(&mut self, draw: impl FnOnce(&mut Self) -> Result<()>) {
        if self.result.is_ok() {
            self.result = draw(self);
        }
    }

    fn fill_from_swatch(&mut self, area: sdl2::rect::Rect, colour: Colour) -> Result<()> {
        let (Textures { creator, swatches, .. }, (width, height)) = (&mut *self.textures, SWATCH);
        if swatches.len() >= MOST_SWATCHES {
            swatches.clear();
        }
        let swatch = match swatches.entry(colour) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let pixels = vec![colour; (width * height) as usize];
                entry.insert(texture(creator, OPAQUE, (width as u32, height as u32), pixels)?)
            }
        };
        for y in (area.y..area.bottom()).step_by(height as usize) {
            for x in (area.x..area.right()).step_by(width as usize) {
                let (w, h) = (width.min(area.right() - x), height.min(area.bottom() - y));
                let [from, to] = [(0, 0), (x, y)].map(|(x, y)| sdl_rect(Rect { x, y, w, h }));
                self.target.copy(swatch, from, to).map_err(Error::msg)?;
            }
        }
        Ok(())
    }

    fn glyph(&mut self, pen: Point, name: GlyphName, size: i32, colour: Colour) -> Result<()> {
        let (creator, ink) = (self.textures.creator, Colour { a: 255, ..colour });
        let glyph = match self.textures.glyphs.entry((name, size, ink)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let outline = self.typesetter.borrow().outline(name, size);
                entry.insert(outline.map(|it| rasterise(creator, &it, ink)).transpose()?)
            }
        };
        let Some((texture, place)) = glyph else { return Ok(()) };
        texture.set_alpha_mod(colour.a);
        let place = Rect { x: pen.0 + place.x, y: pen.1 + place.y, ..*place };
        self.target.copy(texture, None, sdl_rect(place)).map_err(Error::msg)
    }
}

impl<T: RenderTarget, C> Canvas for SdlCanvas<'_, '_, T, C> {
    fn size(&self) -> (i32, i32) {
        (self.size.0 as i32, self.size.1 as i32)
    }

    fn fill(&mut self, area: Rect, colour @ Colour { r, g, b, a }: Colour) {
        if self.is_software && a == 255 && area.w >= SLOW_FILL {
            return self.attempt(|canvas| canvas.fill_from_swatch(sdl_rect(area), colour));
        }
        self.target.set_blend_mode(if a == 255 { BlendMode::None } else { BlendMode::Blend });
        self.target.set_draw_color((r, g, b, a));
        self.attempt(|canvas| canvas.target.fill_rect(sdl_rect(area)).map_err(Error::msg));
    }

    fn image(&mut self, (x, y): Point, image: Image) {
        self.attempt(|Self { target, textures, .. }| {
            let texture = match textures.images.entry(image) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    entry.insert(texture(textures.creator, OPAQUE, image.size, image.pixels())?)
                }
            };
            let place = sdl2::rect::Rect::new(x, y, image.size.0, image.size.1);
            target.copy(texture, None, place).map_err(Error::msg)
        });
    }

    fn text(&mut self, (x, y): Point, text: &str, face: Face, colour: Colour) {
        let pixels = |length: f32| (length * face.size as f32).round() as i32;
        let line = self.typesetter.borrow_mut().line(text, face.bold);
        for &(name, across, up) in &line.glyphs {
            let pen = (x + pixels(across), y - pixels(up));
            self.attempt(|canvas| canvas.glyph(pen, name, face.size, colour));
        }
    }

    fn text_width(&self, text: &str, face: Face) -> i32 {
        (self.typesetter.borrow_mut().line(text, face.bold).width * face.size as f32).ceil() as i32
    }

    fn clip(&mut self, area: Option<Rect>) {
        self.target.set_clip_rect(area.map(sdl_rect));
    }

    fn clear_cache(&mut self) {
        self.textures.clear();
    }
}

fn sdl_rect(Rect { x, y, w, h }: Rect) -> sdl2::rect::Rect {
    sdl2::rect::Rect::new(x, y, w.max(1) as u32, h.max(1) as u32)
}

fn texture<C>(
    creator: &TextureCreator<C>,
    format: PixelFormatEnum,
    (width, height): (u32, u32),
    pixels: Vec<Colour>,
) -> Result<Texture<'_>> {
    let packed = |Colour { r, g, b, a }| u32::from_be_bytes([a, r, g, b]).to_ne_bytes();
    let bytes = pixels.into_iter().map(packed).collect::<Vec<_>>().into_flattened();
    let mut texture = creator.create_texture_static(format, width, height)?;
    texture.update(None, &bytes, 4 * width as usize)?;
    Ok(texture)
}

fn rasterise<'t, C>(
    creator: &'t TextureCreator<C>,
    outline: &OutlinedGlyph,
    ink: Colour,
) -> Result<(Texture<'t>, Rect)> {
    let bounds = outline.px_bounds();
    let (w, h) = (bounds.width() as u32, bounds.height() as u32);
    let mut cover = vec![0; (w * h) as usize];
    // Light letters on a dark background look thin, so their edge pixels are made more opaque.
    outline.draw(|x, y, amount| cover[(y * w + x) as usize] = (amount.powf(0.8) * 255.0) as u8);
    let pixels = cover.into_iter().map(|a| Colour { a, ..ink }).collect();
    let mut texture = texture(creator, PixelFormatEnum::ARGB8888, (w, h), pixels)?;
    texture.set_blend_mode(BlendMode::Blend);
    Ok((texture, Rect { x: bounds.min.x as i32, y: bounds.min.y as i32, w: w as i32, h: h as i32 }))
}
