//! Draws the well: the stack, the piece in play, their animations and the lock-delay bar.

use macroquad::prelude::*;
use tetris_core::{Game, TileRow};

use crate::effects::Effects;
use crate::tiles;

const CELL: u32 = 28;
const SIZE: f32 = CELL as f32;
const LEFT: f32 = 200.0;
const FLOOR: f32 = 630.0;
/// The share of the clear delay in which the rows vanish. The stack falls in the rest.
const VANISHING: f32 = 0.65;

pub fn draw(game: &Game, effects: &Effects) {
    for y in 0..game.rules().visible_height() {
        for x in 0..game.rules().width() {
            tiles::draw(centre(x, y), SIZE, Color::from_hex(0x1f2230));
        }
    }
    let (destroyed, progress) = effects.clear(game);
    draw_destroyed(destroyed, (progress / VANISHING).min(1.0));
    draw_stack(game, destroyed, ((progress - VANISHING) / (1.0 - VANISHING)).max(0.0));
    draw_piece(game);
    if let Some((cells, brightness)) = effects.flash(game) {
        for (x, y) in cells {
            tiles::draw(centre(x, y), SIZE, WHITE.with_alpha(0.8 * brightness));
        }
    }
    draw_lock_delay(game);
    if game.check_game_over().is_some() {
        draw_rectangle(LEFT, 300.0, width(game) as f32, 90.0, BLACK.with_alpha(0.85));
        draw_text("GAME OVER", LEFT + 77.0, 340.0, 32.0, WHITE);
        draw_text("R plays again", LEFT + 94.0, 368.0, 16.0, LIGHTGRAY);
    }
}

/// The engine's y points up, and the screen's points down.
fn centre(x: i32, y: i32) -> Vec2 {
    vec2(LEFT + (x as f32 + 0.5) * SIZE, FLOOR - (y as f32 + 0.5) * SIZE)
}

fn width(game: &Game) -> u32 {
    game.rules().width() as u32 * CELL
}

/// The tiles shrink to nothing, from the left to the right.
fn draw_destroyed(destroyed: &[(i32, TileRow)], progress: f32) {
    for &(y, row) in destroyed {
        let columns = row.iter().count() as f32;
        for (x, tile) in row.iter() {
            let gone = (2.0 * progress - x as f32 / columns).clamp(0.0, 1.0);
            tiles::draw(centre(x, y), SIZE * (1.0 - gone), tiles::colour(tile));
        }
    }
}

/// The engine moves the rows down as the piece locks. So each is drawn where it was before that, and
/// then slides to where it is.
fn draw_stack(game: &Game, destroyed: &[(i32, TileRow)], fallen: f32) {
    let old_rows = (0..).filter(|&old| destroyed.iter().all(|&(y, _)| y != old));
    for (y, old_y) in (0..game.board().stack_height()).zip(old_rows) {
        for x in 0..game.rules().width() {
            if let Some(tile) = game.stack().tile(x, y) {
                let place = centre(x, old_y).lerp(centre(x, y), fallen * fallen);
                tiles::draw(place, SIZE, tiles::colour(tile));
            }
        }
    }
}

fn draw_piece(game: &Game) {
    let Some((piece, ghost)) = game.active().zip(game.ghost()) else { return };
    let colour = tiles::colour(piece.piece());
    for (x, y) in ghost {
        tiles::draw(centre(x, y), SIZE, colour.with_alpha(0.25));
    }
    let pixels_lower = game.fall_progress().map_or(0, |progress| progress.of(CELL));
    for (x, y) in piece.cells() {
        tiles::draw(centre(x, y) + vec2(0.0, pixels_lower as f32), SIZE, colour);
    }
}

/// A bar that fills as the piece nears its lock, over a dot for each move that would still restart it.
fn draw_lock_delay(game: &Game) {
    let filled = game.lock_progress().map_or(0, |progress| progress.of(width(game)));
    draw_rectangle(LEFT, FLOOR + 10.0, width(game) as f32, 10.0, Color::from_hex(0x2c3044));
    draw_rectangle(LEFT, FLOOR + 10.0, filled as f32, 10.0, ORANGE);

    let spacing = width(game) as f32 / f32::from(game.rules().lock_resets());
    for reset in 0..game.active().map_or(0, |_| game.resets_left()) {
        draw_circle(LEFT + (reset as f32 + 0.5) * spacing, FLOOR + 34.0, 4.0, LIGHTGRAY);
    }
}
