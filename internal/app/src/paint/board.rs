//! One player's well, and what stands in and around it.

use std::f32::consts::TAU;

use tetris_core::{Game, Tile};

use super::animation::{self, Animations};
use super::colour::mix;
use super::tiles::Sprite;
use super::{Align, Brush, Rect, Well, editor, rect, sides};
use crate::view::{BoardView, Outline};

/// In units: the height of a full well, the hidden rows shown, and the two together.
const WELL_HEIGHT: i32 = 20;
const ABOVE: i32 = 2;
const MOST_ABOVE: i32 = 4;
pub const ROWS: i32 = WELL_HEIGHT + ABOVE;
/// How many times a second the warning swells.
const PULSE_RATE: f32 = 1.25;

/// With one column at each side. A well of more than twenty rows has smaller cells.
pub fn width_in_units(game: &Game) -> i32 {
    let rows = game.rules().visible_height().max(WELL_HEIGHT);
    (game.rules().width() * WELL_HEIGHT + rows - 1) / rows + 2 * sides::SIDE
}

fn rows_above(view: &BoardView) -> i32 {
    view.entry_rows().clamp(ABOVE, MOST_ABOVE)
}

/// The well in the middle of a slot that is [`ROWS`] units tall.
pub fn place(unit: i32, slot: Rect, view: &BoardView) -> Well {
    let (columns, rows) = (view.game.rules().width(), view.game.rules().visible_height());
    // Where pieces enter higher than usual, the well shrinks a little to show them whole.
    let extra = rows_above(view) - ABOVE;
    let cell = (WELL_HEIGHT * unit / (rows + extra).max(WELL_HEIGHT)).max(1);
    let y = slot.y + ABOVE * unit + (WELL_HEIGHT * unit - (rows - extra) * cell) / 2;
    Well { area: rect(slot.centre().0 - columns * cell / 2, y, columns * cell, rows * cell), cell }
}

/// What the side columns stand beside: the well's width, and a full well's height.
pub fn beside(unit: i32, slot: Rect, well: Rect) -> Rect {
    Rect { y: slot.y + ABOVE * unit, h: WELL_HEIGHT * unit, ..well }
}

pub fn draw(
    brush: &mut Brush,
    well: Well,
    view: &BoardView,
    animations: &Animations,
    is_dimmed: bool,
) {
    draw_well(brush, well, view, animations);
    if view.is_hidden {
        return;
    }
    animation::draw_under(brush, well, animations);
    // What stands in the hidden rows shows above the rim.
    let rim = rows_above(view) * well.cell;
    brush.canvas.clip(Some(Rect { y: well.area.y - rim, h: well.area.h + rim, ..well.area }));
    draw_cells(brush, well, view, animations, is_dimmed);
    brush.canvas.clip(None);
    animation::draw_over(brush, well, animations);
    if let Some(pen) = view.pen.filter(|_| !is_dimmed) {
        editor::draw_cursor(brush, well, pen);
    }
}

fn draw_well(brush: &mut Brush, well: Well, view: &BoardView, animations: &Animations) {
    let (area, thickness) = (well.area, brush.units(0.1));
    brush.fill(area, brush.theme.well);
    let warning = view.is_near_top().then(|| warning_strength(brush, &view.game));
    if let Some(strength) = warning {
        let depth = area.h / 3;
        for y in 0..depth {
            let glow = 0.42 * strength * (1.0 - y as f32 / depth as f32).powi(2);
            brush.fill(area.row(area.y + y), mix(brush.theme.well, brush.theme.alarm, glow));
        }
    }
    for x in (area.x..area.right()).step_by(well.cell as usize).skip(1) {
        brush.fill(Rect { x: x - 1, w: 1, ..area }, brush.theme.grid);
    }
    for y in (area.y..area.bottom()).step_by(well.cell as usize).skip(1) {
        brush.fill(area.row(y - 1), brush.theme.grid);
    }
    match warning {
        Some(strength) => {
            brush.frame(area, thickness * 3 / 2, mix(brush.theme.well, brush.theme.alarm, strength))
        }
        None => brush.frame(area, thickness, animation::edge_colour(brush, animations)),
    }
    draw_garbage(brush, well, &view.game);
}

/// Up to 1. It follows the game's clock, so it stops in a pause.
fn warning_strength(brush: &Brush, game: &Game) -> f32 {
    if brush.settings.reduced_motion {
        return 1.0;
    }
    0.85 + 0.15 * (game.elapsed().as_secs_f32() * PULSE_RATE * TAU).cos()
}

/// Garbage that is on its way is a hollow bar, which fills from the bottom as it arrives.
fn draw_garbage(brush: &mut Brush, well: Well, game: &Game) {
    let (area, width, gap) = (well.area, brush.units(0.35), brush.units(0.24));
    let bar = |rows: u32| {
        let height = (rows as i32 * well.cell).min(area.h);
        rect(area.x - gap - width, area.bottom() - height, width, height)
    };
    let arrived = game.waiting_garbage() - game.travelling_garbage();
    if game.travelling_garbage() > 0 {
        let (hollow, rim) = (bar(game.waiting_garbage()), brush.units(0.07));
        brush.fill(hollow, brush.theme.best);
        let inside = rect(hollow.x + rim, hollow.y + rim, hollow.w - 2 * rim, hollow.h - 2 * rim);
        brush.fill(inside, brush.theme.well);
    }
    if arrived > 0 {
        brush.fill(bar(arrived), brush.theme.alarm);
    }
}

fn draw_cells(
    brush: &mut Brush,
    well: Well,
    view: &BoardView,
    animations: &Animations,
    is_dimmed: bool,
) {
    let (game, board) = (&view.game, view.game.board());
    let block = if is_dimmed { Sprite::Dimmed } else { Sprite::Block };
    let greyed = animation::greyed_rows(game, animations);
    for y in 0..board.stack_height() {
        for (x, tile) in (0..board.width()).filter_map(|x| Some((x, game.stack().tile(x, y)?))) {
            let tile = if y < greyed { Tile::GARBAGE } else { tile };
            brush.sprite(block, tile, well.cell((x, y)));
        }
    }
    let Some(active) = game.active() else { return };
    let (tile, advice) = (active.piece().into(), if is_dimmed { &[] } else { &view.advice[..] });
    let outline = |brush: &mut Brush, sprite, Outline { piece, cells }| {
        cells.into_iter().for_each(|at| brush.sprite(sprite, piece.into(), well.cell(at)));
    };
    advice.iter().skip(1).for_each(|&later| outline(brush, Sprite::Planned, later));
    for at in game.ghost().filter(|_| view.shows_ghost && !is_dimmed).into_iter().flatten() {
        let under = advice.iter().find(|outline| outline.cells.contains(&at));
        let planned = under.map(|under| brush.tile_colour(under.piece.into()));
        brush.sprite(Sprite::Ghost(planned), tile, well.cell(at));
    }
    advice.iter().take(1).for_each(|&next| outline(brush, Sprite::Advised, next));
    active.cells().into_iter().for_each(|at| brush.sprite(block, tile, well.cell(at)));
}

/// Its shadow lets it be read over a tall stack.
pub fn draw_countdown(brush: &mut Brush, well: Rect, seconds: u32) {
    let text = seconds.to_string();
    let face = brush.fitted(&text, brush.face(7.0, true), well.w * 4 / 5);
    let (x, y, depth) = (well.centre().0, well.y + well.h * 2 / 5, face.size / 28);
    brush.text((x + depth, y + depth), Align::Centre, &text, face, brush.theme.well);
    brush.text((x, y), Align::Centre, &text, face, brush.theme.best);
}
