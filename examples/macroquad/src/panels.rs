//! Draws what is beside the well: hold, the previews, the numbers and the keys.

use macroquad::prelude::*;
use tetris_core::{Cells, Game};

use crate::{keys, tiles};

const LEFT: f32 = 30.0;
const RIGHT: f32 = 520.0;
const SIZE: f32 = 22.0;

pub fn draw(game: &Game) {
    label("HOLD", LEFT, 82.0);
    if let Some(piece) = game.hold() {
        let colour = if game.can_hold() { tiles::colour(piece) } else { GRAY };
        draw_shape(game.rules().states(piece)[0], vec2(LEFT, 145.0), colour);
    }

    label("NEXT", RIGHT, 82.0);
    for (index, next) in game.next_pieces().enumerate() {
        let corner = vec2(RIGHT, 145.0 + 3.0 * SIZE * index as f32);
        draw_shape(next.cells(), corner, tiles::colour(next.piece()));
    }

    let handling = if game.handling() == keys::FAST { "fast" } else { "normal" };
    let facts = [
        ("SCORE", game.score().to_string()),
        ("LINES", game.lines().to_string()),
        ("LEVEL", game.level().to_string()),
        ("HANDLING", handling.to_string()),
    ];
    for (index, (name, value)) in facts.into_iter().enumerate() {
        let y = 200.0 + 62.0 * index as f32;
        label(name, LEFT, y);
        draw_text(&value, LEFT, y + 26.0, 32.0, WHITE);
    }

    let buttons = keys::BUTTONS.map(|(_, _, help)| help);
    let others = ["H      handling", "R      new game", "Esc    quit"];
    for (index, line) in buttons.into_iter().chain(others).enumerate() {
        label(line, LEFT, 468.0 + 18.0 * index as f32);
    }
}

fn label(text: &str, x: f32, y: f32) {
    draw_text(text, x, y, 16.0, LIGHTGRAY);
}

fn draw_shape(cells: Cells, bottom_left: Vec2, colour: Color) {
    for (x, y) in cells.at_origin() {
        tiles::draw(bottom_left + SIZE * vec2(x as f32 + 0.5, -(y as f32 + 0.5)), SIZE, colour);
    }
}
