//! One player's well, and what stands in and around it.

use std::f32::consts::TAU;

use tetris_core::{Game, Tile};

use super::animation::{self, Animations};
use super::palette::{self, faded, mix};
use super::sprites::Sprite;
use super::{Align, Brush, Rect, Well, rect, results, sides};
use crate::view::{BoardView, Outline, Panel};

/// In units: the height of a full well, the width of results in a small one, and the hidden rows shown.
const WELL_HEIGHT: i32 = 20;
const RESULTS_WIDTH: i32 = 10;
const ABOVE: i32 = 2;
const MOST_ABOVE: i32 = 4;
/// How many times a second the warning swells.
const PULSE_RATE: f32 = 1.25;

/// What stands over a well.
#[derive(Clone, Copy)]
pub enum Cover<'a> {
    Nothing,
    Countdown(u32),
    /// A panel in the middle of the window.
    Panel,
    Results(&'a Panel),
}

/// With one column at each side. A well of more than twenty rows has smaller cells.
pub fn width_in_units(game: &Game) -> i32 {
    let rows = game.rules().visible_height().max(WELL_HEIGHT);
    ((game.rules().width() * WELL_HEIGHT + rows - 1) / rows).max(RESULTS_WIDTH) + 2 * sides::SIDE
}

pub fn draw(
    brush: &mut Brush,
    (middle, top): (i32, i32),
    view: &BoardView,
    animations: &Animations,
    cover: Cover,
    is_wide: bool,
) {
    let (game, unit) = (&view.game, brush.unit);
    let (columns, rows) = (game.rules().width(), game.rules().visible_height());
    // Where pieces enter higher than usual, the well shrinks a little to show them whole.
    let above = view.entry_rows().clamp(ABOVE, MOST_ABOVE);
    let cell = (WELL_HEIGHT * unit / (rows + above - ABOVE).max(WELL_HEIGHT)).max(1);
    let (top, height) = (top + ABOVE * unit, WELL_HEIGHT * unit);
    let y = top + (height - (rows - (above - ABOVE)) * cell) / 2;
    let area = rect(middle - columns * cell / 2, y, columns * cell, rows * cell);

    // Results are larger than a small well, so its sides and caption step back from them.
    let is_small = area.w < RESULTS_WIDTH * unit * 4 / 5 || area.h < height * 4 / 5;
    let room = match cover {
        Cover::Results(_) if is_small => {
            area.union(rect(middle - RESULTS_WIDTH * unit / 2, top, RESULTS_WIDTH * unit, height))
        }
        _ => area,
    };
    sides::draw(brush, rect(room.x, top, room.w, height), view, is_wide);

    let at = (middle, room.bottom() + brush.units(0.65));
    brush.label(at, 20 * unit, &view.caption, brush.face(0.62, true), palette::QUIET);

    let well = Well { area: area.lowered(animation::jolt(brush, animations)), cell };
    draw_well(brush, well, view, animations);
    if !view.is_hidden {
        // What stands in the hidden rows shows above the rim.
        let rim = above * cell;
        brush.canvas.clip(Some(rect(
            well.area.x,
            well.area.y - rim,
            well.area.w,
            well.area.h + rim,
        )));
        let is_dimmed = matches!(cover, Cover::Panel | Cover::Results(_));
        draw_cells(brush, well, view, animations, is_dimmed);
        brush.canvas.clip(None);
        animation::draw(brush, well, animations);
    }
    match cover {
        Cover::Countdown(seconds) => draw_countdown(brush, area, seconds),
        Cover::Results(panel) => results::draw(brush, room, panel),
        Cover::Nothing | Cover::Panel => {}
    }
}

fn draw_well(brush: &mut Brush, well: Well, view: &BoardView, animations: &Animations) {
    let (area, thickness) = (well.area, brush.units(0.1));
    brush.fill(area, palette::WELL);
    let warning = view.is_near_top().then(|| warning_strength(brush, &view.game));
    if let Some(strength) = warning {
        let depth = area.h / 3;
        for y in 0..depth {
            let glow = 0.42 * strength * (1.0 - y as f32 / depth as f32).powi(2);
            brush.fill(area.row(area.y + y), mix(palette::WELL, palette::ALARM, glow));
        }
    }
    for x in (area.x..area.right()).step_by(well.cell as usize).skip(1) {
        brush.fill(Rect { x: x - 1, w: 1, ..area }, palette::GRID);
    }
    for y in (area.y..area.bottom()).step_by(well.cell as usize).skip(1) {
        brush.fill(area.row(y - 1), palette::GRID);
    }
    match warning {
        Some(strength) => {
            brush.outline(area, thickness * 3 / 2, mix(palette::WELL, palette::ALARM, strength))
        }
        None => brush.outline(area, thickness, animation::edge_colour(animations)),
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
    let (area, width, gap) = (well.area, brush.units(0.35), 2 * brush.units(0.1));
    let bar = |rows: u32| {
        let height = (rows as i32 * well.cell).min(area.h);
        rect(area.x - gap - width, area.bottom() - height, width, height)
    };
    let arrived = game.waiting_garbage() - game.travelling_garbage();
    if game.travelling_garbage() > 0 {
        let (hollow, rim) = (bar(game.waiting_garbage()), brush.units(0.07));
        brush.fill(hollow, palette::GOLD);
        let inside = rect(hollow.x + rim, hollow.y + rim, hollow.w - 2 * rim, hollow.h - 2 * rim);
        brush.fill(inside, palette::WELL);
    }
    if arrived > 0 {
        brush.fill(bar(arrived), palette::ALARM);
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
        let lift = (animation::row_lift(brush, game, y, animations) * well.cell as f32) as i32;
        for (x, tile) in (0..board.width()).filter_map(|x| Some((x, game.stack().tile(x, y)?))) {
            let tile = if y < greyed { Tile::GARBAGE } else { tile };
            brush.sprite(block(tile), well.cell((x, y)).lowered(-lift));
        }
    }
    let Some(active) = game.active() else { return };
    let (tile, advice) = (active.piece().into(), if is_dimmed { &[] } else { &view.advice[..] });
    let outline = |brush: &mut Brush, sprite: fn(Tile) -> Sprite, Outline { piece, cells }| {
        cells.into_iter().for_each(|at| brush.sprite(sprite(piece.into()), well.cell(at)));
    };
    advice.iter().skip(1).for_each(|&later| outline(brush, Sprite::Planned, later));
    for at in game.ghost().filter(|_| view.shows_ghost && !is_dimmed).into_iter().flatten() {
        let under = advice.iter().find(|outline| outline.cells.contains(&at));
        brush.sprite(Sprite::Ghost(tile, under.map(|under| under.piece.into())), well.cell(at));
    }
    advice.iter().take(1).for_each(|&next| outline(brush, Sprite::Advised, next));
    active.cells().into_iter().for_each(|at| brush.sprite(block(tile), well.cell(at)));
}

/// Its shadow lets it be read over a tall stack.
fn draw_countdown(brush: &mut Brush, well: Rect, seconds: u32) {
    let text = seconds.to_string();
    let face = brush.fitted(&text, brush.face(7.0, true), well.w * 4 / 5);
    let (x, y, depth) = (well.centre().0, well.y + well.h * 2 / 5, face.size / 28);
    brush.text((x + depth, y + depth), Align::Centre, &text, face, faded(palette::BLACK, 0.8));
    brush.text((x, y), Align::Centre, &text, face, palette::GOLD);
}
