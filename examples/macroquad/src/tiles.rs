//! How one cell looks.

use macroquad::prelude::*;
use tetris_core::Tile;

/// In the order of `Piece::ALL`: I, J, L, O, S, T and Z.
const COLOURS: [u32; 7] = [0x3cc8e6, 0x4a6fe3, 0xf0963c, 0xf0d246, 0x5ac85a, 0xaa5adc, 0xe6505a];

pub fn colour(tile: impl Into<Tile>) -> Color {
    tile.into().piece().map_or(GRAY, |piece| Color::from_hex(COLOURS[piece.index()]))
}

/// Draws a square, less a pixel on each side to part it from its neighbours.
pub fn draw(centre: Vec2, size: f32, colour: Color) {
    let side = (size - 2.0).max(0.0);
    draw_rectangle(centre.x - side / 2.0, centre.y - side / 2.0, side, side, colour);
}
