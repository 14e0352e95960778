//! The colours.

use tetris_core::Tile;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    /// 255 is opaque.
    pub a: u8,
}

const fn rgb(r: u8, g: u8, b: u8) -> Colour {
    Colour { r, g, b, a: 255 }
}

pub const WHITE: Colour = rgb(255, 255, 255);
pub const BLACK: Colour = rgb(0, 0, 0);
pub const SKY_TOP: Colour = rgb(27, 31, 56);
pub const SKY_BOTTOM: Colour = rgb(11, 12, 24);
pub const WELL: Colour = rgb(9, 10, 19);
pub const GRID: Colour = rgb(22, 25, 42);
pub const CARD: Colour = rgb(17, 20, 37);
pub const EDGE: Colour = rgb(68, 77, 120);
pub const RAISED: Colour = rgb(42, 49, 84);
pub const TEXT: Colour = rgb(236, 239, 250);
pub const QUIET: Colour = rgb(150, 159, 194);
pub const ACCENT: Colour = rgb(98, 208, 255);
pub const GOLD: Colour = rgb(255, 214, 102);
pub const AHEAD: Colour = rgb(112, 228, 150);
pub const ALARM: Colour = rgb(255, 99, 99);
pub const GARBAGE: Colour = rgb(104, 110, 130);

// I, J, L, O, S, T and Z.
const USUAL: [u32; 7] = [0x2ec8e6, 0x3e6ceb, 0xf58c28, 0xf5d038, 0x54c854, 0xac58e2, 0xea4250];
/// Okabe and Ito's colours for colour-blind readers.
const COLOUR_BLIND: [u32; 7] =
    [0x56b4e9, 0x0072b2, 0xe69f00, 0xf0e442, 0x009e73, 0xcc79a7, 0xd55e00];

/// The items A to F, and H. They are paler or darker than any piece, and have marks of their own.
const ITEMS: [u32; 7] = [0xffa0d7, 0xaffabe, 0xfff6c8, 0xa06838, 0xbaccff, 0x148080, 0xa81c64];

pub fn tile_colour(tile: Tile, colour_blind: bool) -> Colour {
    let colours = if colour_blind { COLOUR_BLIND } else { USUAL };
    let of_piece = tile.piece().map(|piece| colours[piece.index()]);
    let code = of_piece.or(tile.item().map(|item| ITEMS[item]));
    code.map(u32::to_be_bytes).map_or(GARBAGE, |[_, r, g, b]| rgb(r, g, b))
}

pub fn mix(from: Colour, to: Colour, amount: f32) -> Colour {
    let channel = |from: u8, to: u8| {
        (f32::from(from) + (f32::from(to) - f32::from(from)) * amount).round() as u8
    };
    rgb(channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b))
}

pub fn faded(colour: Colour, opacity: f32) -> Colour {
    Colour { a: (opacity * 255.0) as u8, ..colour }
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
