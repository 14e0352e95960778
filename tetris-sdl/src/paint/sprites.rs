//! The blocks and the background, worked out pixel by pixel.

use std::collections::HashMap;

use anyhow::Result;
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::render::{Texture, TextureCreator};
use tetris_core::{Piece, Tile};

use super::palette::{self, mix, tile_colour};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sprite {
    Block(Tile),
    /// A block behind a panel.
    Dimmed(Tile),
    /// With the planned tile that shows through it, if any.
    Ghost(Tile, Option<Tile>),
    /// Where a hint says to put the next piece, and where a later one of its perfect clear goes.
    Advised(Tile),
    Planned(Tile),
    Background,
}

#[derive(Default)]
pub struct Sprites<'t>(HashMap<(Sprite, (u32, u32)), Texture<'t>>);

impl<'t> Sprites<'t> {
    pub fn get<C>(
        &mut self,
        creator: &'t TextureCreator<C>,
        sprite: Sprite,
        size: (u32, u32),
        colour_blind: bool,
    ) -> Result<&Texture<'t>> {
        use std::collections::hash_map::Entry;
        Ok(match self.0.entry((sprite, size)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(texture(creator, size, false, |x, y| match sprite {
                    Sprite::Block(tile) => block(tile, colour_blind, size.0, (x, y)),
                    Sprite::Dimmed(tile) => {
                        mix(block(tile, colour_blind, size.0, (x, y)), palette::WELL, 0.55)
                    }
                    Sprite::Ghost(tile, under) => {
                        let under = under.map(|tile| planned(tile, colour_blind, size.0, (x, y)));
                        ghost(tile_colour(tile, colour_blind), under, size.0, (x, y))
                    }
                    Sprite::Advised(tile) => {
                        advised(tile_colour(tile, colour_blind), size.0, (x, y))
                    }
                    Sprite::Planned(tile) => planned(tile, colour_blind, size.0, (x, y)),
                    Sprite::Background => background(size, (x, y)),
                })?)
            }
        })
    }
}

/// An opaque texture has the window's own format, which the software renderer copies fastest.
pub fn texture<C>(
    creator: &TextureCreator<C>,
    size: (u32, u32),
    translucent: bool,
    pixel: impl Fn(u32, u32) -> Color,
) -> Result<Texture<'_>> {
    let format = if translucent { PixelFormatEnum::ARGB8888 } else { PixelFormatEnum::RGB888 };
    let mut texture = creator.create_texture_static(format, size.0, size.1)?;
    let mut bytes = Vec::with_capacity(4 * (size.0 * size.1) as usize);
    for y in 0..size.1 {
        for Color { r, g, b, a } in (0..size.0).map(|x| pixel(x, y)) {
            bytes.extend(u32::from_be_bytes([a, r, g, b]).to_ne_bytes());
        }
    }
    texture.update(None, &bytes, 4 * size.0 as usize)?;
    Ok(texture)
}

/// A pixel's distance from the left, top, right and bottom of a block, which leaves a gap on two sides.
fn margins(size: u32, (x, y): (u32, u32)) -> [i32; 4] {
    let last = size as i32 - 1 - (size as i32 / 28).max(i32::from(size > 5));
    [x as i32, y as i32, last - x as i32, last - y as i32]
}

fn block(tile: Tile, colour_blind: bool, size: u32, at: (u32, u32)) -> Color {
    let margins @ [left, top, right, bottom] = margins(size, at);
    let (colour, nearest) =
        (tile_colour(tile, colour_blind), margins.into_iter().min().unwrap_or(0));
    if nearest < 0 {
        return palette::WELL;
    }
    if nearest < (size as i32 / 9).max(1) {
        let (towards, amount) = match nearest {
            _ if nearest == top => (Color::WHITE, 0.42),
            _ if nearest == left => (Color::WHITE, 0.18),
            _ if nearest == bottom => (Color::BLACK, 0.42),
            _ => (Color::BLACK, 0.24),
        };
        return mix(colour, towards, amount);
    }
    // From -1 to 1 across the block.
    let (x, y) = (
        (left - right) as f32 / (left + right) as f32,
        (top - bottom) as f32 / (top + bottom) as f32,
    );
    let face = if y < 0.0 {
        mix(colour, Color::WHITE, -0.14 * y)
    } else {
        mix(colour, Color::BLACK, 0.14 * y)
    };
    let cover = (0.5 - emblem(tile, x, y) * size as f32 / 2.0).clamp(0.0, 1.0);
    mix(face, Color::BLACK, cover * if colour_blind || tile.item().is_some() { 0.55 } else { 0.17 })
}

/// Each piece has its own mark, so that colour is never the only clue. This is the distance to it.
fn emblem(tile: Tile, x: f32, y: f32) -> f32 {
    let bar = |along: f32, across: f32| (along.abs() - 0.44).max(across.abs() - 0.12);
    let (rising, falling) = ((x - y) * 0.707, (x + y) * 0.707);
    match tile.piece() {
        Some(Piece::I) => bar(x, y),
        Some(Piece::J) => x.hypot(y) - 0.27,
        Some(Piece::L) => rising.abs().max(falling.abs()) - 0.29,
        Some(Piece::O) => (x.abs().max(y.abs()) - 0.33).abs() - 0.08,
        Some(Piece::S) => bar(rising, falling),
        Some(Piece::T) => bar(x, y).min(bar(y, x)),
        Some(_) => bar(falling, rising),
        None => tile.item().map_or(1.0, |item| pips(item + 1, x, y)),
    }
}

/// The distance to an item's mark, which is from one to seven pips, as on a die.
fn pips(count: usize, x: f32, y: f32) -> f32 {
    // Each of these has a twin on the other side of the middle.
    const PAIRS: [(f32, f32); 3] = [(0.42, -0.42), (0.42, 0.42), (0.42, 0.0)];
    let pairs = PAIRS[..count / 2].iter().flat_map(|&(x, y)| [(x, y), (-x, -y)]);
    let centres = pairs.chain((count % 2 == 1).then_some((0.0, 0.0)));
    centres.map(|centre| (x - centre.0).hypot(y - centre.1) - 0.16).fold(1.0, f32::min)
}

fn planned(tile: Tile, colour_blind: bool, size: u32, at: (u32, u32)) -> Color {
    mix(block(tile, colour_blind, size, at), palette::WELL, 0.75)
}

fn ghost(colour: Color, under: Option<Color>, size: u32, at: (u32, u32)) -> Color {
    match margins(size, at).into_iter().min().unwrap_or(0) {
        ..0 => palette::WELL,
        margin if margin < (size as i32 / 13).max(1) => mix(palette::WELL, colour, 0.7),
        _ => under.unwrap_or(mix(palette::WELL, colour, 0.14)),
    }
}

/// A white frame, which neither a block nor the ghost has.
fn advised(colour: Color, size: u32, at: (u32, u32)) -> Color {
    match margins(size, at).into_iter().min().unwrap_or(0) {
        ..0 => palette::WELL,
        margin if margin < (size as i32 / 10).max(1) => Color::WHITE,
        _ => mix(palette::WELL, colour, 0.5),
    }
}

/// A dusk sky, with large faint squares scattered over it.
fn background((_, height): (u32, u32), (x, y): (u32, u32)) -> Color {
    let square = (height / 9).max(8);
    let scatter = (x / square * 73 + y / square * 151 + 7)
        .wrapping_mul(2_654_435_761)
        .rotate_left(13)
        .wrapping_mul(2_246_822_519)
        >> 28;
    let lit = scatter < 3 && x % square > square / 24 && y % square > square / 24;
    // A little ordered noise hides the gradient's bands.
    let dither = ((x * 3 + y * 5) % 8) as f32 / 128.0;
    let sky = mix(palette::SKY_TOP, palette::SKY_BOTTOM, y as f32 / height as f32 + dither);
    if lit { mix(sky, palette::EDGE, 0.04 + 0.02 * scatter as f32) } else { sky }
}
