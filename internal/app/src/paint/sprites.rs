//! The blocks and the background, worked out pixel by pixel.

use tetris_core::{Piece, Tile};

use super::palette::{self, Colour, mix, tile_colour};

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

/// A sprite at one size, in one palette.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Image {
    pub size: (u32, u32),
    pub(super) sprite: Sprite,
    pub(super) colour_blind: bool,
}

impl Image {
    pub fn pixel(self, at: (u32, u32)) -> Colour {
        let (size, colour) = (self.size.0, |tile| tile_colour(tile, self.colour_blind));
        let block = |tile| block(tile, self.colour_blind, size, at);
        let dimmed = |tile, amount| mix(block(tile), palette::WELL, amount);
        let tinted = |tile, amount| mix(palette::WELL, colour(tile), amount);
        let margin = || margins(size, at).into_iter().fold(i32::MAX, i32::min);
        let is_rim = |share: i32| margin() < (size as i32 / share).max(1);
        match self.sprite {
            Sprite::Background => background(self.size.1, at),
            _ if margin() < 0 => palette::WELL,
            Sprite::Block(tile) => block(tile),
            Sprite::Dimmed(tile) => dimmed(tile, 0.55),
            Sprite::Ghost(tile, _) if is_rim(13) => tinted(tile, 0.7),
            Sprite::Ghost(tile, None) => tinted(tile, 0.14),
            Sprite::Planned(tile) | Sprite::Ghost(_, Some(tile)) => dimmed(tile, 0.75),
            // Neither a block nor the ghost has a white frame.
            Sprite::Advised(_) if is_rim(10) => palette::WHITE,
            Sprite::Advised(tile) => tinted(tile, 0.5),
        }
    }
}

/// A pixel's distance from the left, top, right and bottom of a block, which leaves a gap on two sides.
fn margins(size: u32, (x, y): (u32, u32)) -> [i32; 4] {
    let last = size as i32 - 1 - (size as i32 / 28).max(i32::from(size > 5));
    [x as i32, y as i32, last - x as i32, last - y as i32]
}

fn block(tile: Tile, colour_blind: bool, size: u32, at: (u32, u32)) -> Colour {
    let margins @ [left, top, right, bottom] = margins(size, at);
    let colour = tile_colour(tile, colour_blind);
    let nearest = margins.into_iter().fold(i32::MAX, i32::min);
    if nearest < (size as i32 / 9).max(1) {
        let (towards, amount) = match nearest {
            _ if nearest == top => (palette::WHITE, 0.42),
            _ if nearest == left => (palette::WHITE, 0.18),
            _ if nearest == bottom => (palette::BLACK, 0.42),
            _ => (palette::BLACK, 0.24),
        };
        return mix(colour, towards, amount);
    }
    // From -1 to 1 across the block.
    let x = (left - right) as f32 / (left + right) as f32;
    let y = (top - bottom) as f32 / (top + bottom) as f32;
    let face = mix(colour, if y < 0.0 { palette::WHITE } else { palette::BLACK }, 0.14 * y.abs());
    let cover = (0.5 - emblem(tile, x, y) * size as f32 / 2.0).clamp(0.0, 1.0);
    mix(
        face,
        palette::BLACK,
        cover * if colour_blind || tile.item().is_some() { 0.55 } else { 0.17 },
    )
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

/// A dusk sky, with large faint squares scattered over it.
fn background(height: u32, (x, y): (u32, u32)) -> Colour {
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
