//! The colours.

use sdl2::pixels::Color;
use tetris_core::Tile;

pub const SKY_TOP: Color = Color::RGB(27, 31, 56);
pub const SKY_BOTTOM: Color = Color::RGB(11, 12, 24);
pub const WELL: Color = Color::RGB(9, 10, 19);
pub const GRID: Color = Color::RGB(22, 25, 42);
pub const CARD: Color = Color::RGB(17, 20, 37);
pub const EDGE: Color = Color::RGB(68, 77, 120);
pub const RAISED: Color = Color::RGB(42, 49, 84);
pub const TEXT: Color = Color::RGB(236, 239, 250);
pub const QUIET: Color = Color::RGB(150, 159, 194);
pub const ACCENT: Color = Color::RGB(98, 208, 255);
pub const GOLD: Color = Color::RGB(255, 214, 102);
pub const AHEAD: Color = Color::RGB(112, 228, 150);
pub const ALARM: Color = Color::RGB(255, 99, 99);
pub const GARBAGE: Color = Color::RGB(104, 110, 130);

// I, J, L, O, S, T and Z.
const USUAL: [(u8, u8, u8); 7] = [
    (46, 200, 230),
    (62, 108, 235),
    (245, 140, 40),
    (245, 208, 56),
    (84, 200, 84),
    (172, 88, 226),
    (234, 66, 80),
];
/// Okabe and Ito's colours for colour-blind readers.
const COLOUR_BLIND: [(u8, u8, u8); 7] = [
    (86, 180, 233),
    (0, 114, 178),
    (230, 159, 0),
    (240, 228, 66),
    (0, 158, 115),
    (204, 121, 167),
    (213, 94, 0),
];

/// The items A to F, and H. They are paler or darker than any piece, and have marks of their own.
const ITEMS: [(u8, u8, u8); 7] = [
    (255, 160, 215),
    (175, 250, 190),
    (255, 246, 200),
    (160, 104, 56),
    (186, 204, 255),
    (20, 128, 128),
    (168, 28, 100),
];

pub fn tile_colour(tile: Tile, colour_blind: bool) -> Color {
    let colours = if colour_blind { COLOUR_BLIND } else { USUAL };
    let of_piece = tile.piece().map(|piece| colours[piece.index()]);
    of_piece.or(tile.item().map(|item| ITEMS[item])).map_or(GARBAGE, Color::from)
}

pub fn mix(from: Color, to: Color, amount: f32) -> Color {
    let channel = |from: u8, to: u8| {
        (f32::from(from) + (f32::from(to) - f32::from(from)) * amount).round() as u8
    };
    Color::RGB(channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b))
}

pub fn faded(colour: Color, opacity: f32) -> Color {
    Color::RGBA(colour.r, colour.g, colour.b, (opacity * 255.0) as u8)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_tile_has_a_colour_of_its_own_in_both_palettes() {
        for colour_blind in [false, true] {
            let tiles = "IJLOSTZGABCDEFH".chars().filter_map(Tile::from_letter);
            let colours: HashSet<_> = tiles.map(|tile| tile_colour(tile, colour_blind)).collect();
            assert_eq!(colours.len(), 15);
        }
    }
}
