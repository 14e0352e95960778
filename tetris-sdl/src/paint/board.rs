//! One player's well, with hold and figures at its left and the previews at its right.

use sdl2::rect::Rect;
use tetris_app::view::BoardView;
use tetris_core::{Action, Cells, Game, Tile};

use super::animation::{self, Animations};
use super::brush::{Align, Paint, rect};
use super::palette;
use super::sprites::Sprite;
use super::well::Well;

/// In units: the height of a full well, the width of what stands at each side, and the hidden rows shown.
const WELL_HEIGHT: i32 = 20;
const SIDE: i32 = 6;
const ABOVE: i32 = 2;
const MOST_ABOVE: i32 = 4;
/// In units: the height of a label and its value.
const FIGURE_HEIGHT: f32 = 2.0;

/// A well of more than twenty rows has smaller cells.
pub fn width_in_units(game: &Game) -> i32 {
    let rows = game.rules().visible_height().max(WELL_HEIGHT);
    (game.rules().width() * WELL_HEIGHT + rows - 1) / rows + 2 * SIDE
}

pub fn draw(
    paint: &mut dyn Paint,
    (left, top): (i32, i32),
    view: &BoardView,
    animations: &Animations,
    dimmed: bool,
) {
    let (game, unit) = (view.game, paint.unit());
    let (columns, rows) = (game.rules().width(), game.rules().visible_height());
    // Where pieces enter higher than usual, the well shrinks a little to show them whole.
    let above = view.entry_rows().clamp(ABOVE, MOST_ABOVE);
    let cell = (WELL_HEIGHT * unit / (rows + above - ABOVE).max(WELL_HEIGHT)).max(1);
    let (middle, top) = (left + width_in_units(game) * unit / 2, top + ABOVE * unit);
    let area = rect(
        middle - columns * cell / 2,
        top + (WELL_HEIGHT * unit - (rows - (above - ABOVE)) * cell) / 2,
        columns * cell,
        rows * cell,
    );

    let (side, gap) = (paint.units(4.6), paint.units(0.8));
    draw_figures(paint, rect(area.x - gap - side, top, side, WELL_HEIGHT * unit), view);
    draw_right_side(paint, rect(area.right() + gap, top, side, WELL_HEIGHT * unit), view);
    paint.text(
        (middle, area.bottom() + paint.units(0.65)),
        Align::Centre,
        &view.caption,
        paint.face(0.62, true),
        palette::QUIET,
    );

    let well = Well { area: area.bottom_shifted(animation::jolt(paint, animations)), cell };
    draw_well(paint, well, game, animation::edge_colour(animations));
    // What stands in the hidden rows shows above the rim.
    paint.clip(Some(rect(
        well.area.x,
        well.area.y - above * cell,
        well.area.w,
        well.area.h + above * cell,
    )));
    draw_cells(paint, well, game, animations);
    paint.clip(None);
    animation::draw(paint, well, animations);
    if dimmed {
        let shade = palette::faded(palette::WELL, 0.55);
        paint.fill(well.area, shade);
        let hidden = (rows..rows + above).flat_map(|y| (0..columns).map(move |x| (x, y)));
        let in_play = |x, y| game.active().is_some_and(|piece| piece.cells().contains(x, y));
        for at in hidden.filter(|&(x, y)| game.board().is_filled(x, y) || in_play(x, y)) {
            paint.fill(well.cell(at), shade);
        }
    }
}

fn draw_well(paint: &mut dyn Paint, well: Well, game: &Game, edge: sdl2::pixels::Color) {
    let (area, thickness) = (well.area, paint.units(0.1));
    paint.fill(area, palette::WELL);
    (1..area.w / well.cell).for_each(|x| {
        paint.fill(rect(area.x + x * well.cell - 1, area.y, 1, area.h), palette::GRID)
    });
    (1..area.h / well.cell).for_each(|y| {
        paint.fill(rect(area.x, area.y + y * well.cell - 1, area.w, 1), palette::GRID)
    });
    paint.outline(area, thickness, edge);
    let width = paint.units(0.35);
    let bar = |rows: u32| {
        let height = (rows as i32 * well.cell).min(area.h);
        rect(area.x - 2 * thickness - width, area.bottom() - height, width, height)
    };
    // Garbage that is on its way is a hollow bar, which fills from the bottom as it arrives.
    let arrived = game.waiting_garbage() - game.travelling_garbage();
    if game.travelling_garbage() > 0 {
        let (hollow, rim) = (bar(game.waiting_garbage()), paint.units(0.07).max(1));
        paint.fill(hollow, palette::GOLD);
        let inside = rect(hollow.x + rim, hollow.y + rim, hollow.w - 2 * rim, hollow.h - 2 * rim);
        paint.fill(inside, palette::WELL);
    }
    if arrived > 0 {
        paint.fill(bar(arrived), palette::ALARM);
    }
}

fn draw_cells(paint: &mut dyn Paint, well: Well, game: &Game, animations: &Animations) {
    let board = game.board();
    let greyed = animation::greyed_rows(game, animations);
    for y in 0..board.stack_height() {
        let lift = (animation::row_lift(paint, y, animations) * well.cell as f32) as i32;
        for (x, tile) in (0..board.width()).filter_map(|x| Some((x, game.stack().tile(x, y)?))) {
            paint.sprite(
                Sprite::Block(if y < greyed { Tile::GARBAGE } else { tile }),
                well.cell((x, y)).top_shifted(lift),
            );
        }
    }
    if let Some((active, ghost)) = game.active().zip(game.ghost()) {
        ghost
            .into_iter()
            .for_each(|at| paint.sprite(Sprite::Ghost(active.piece().into()), well.cell(at)));
        active
            .cells()
            .into_iter()
            .for_each(|at| paint.sprite(Sprite::Block(active.piece().into()), well.cell(at)));
    }
}

/// A card with a heading. Returns the room under the heading.
fn draw_card(paint: &mut dyn Paint, area: Rect, heading: &str) -> Rect {
    paint.card(area, palette::RAISED);
    paint.text(
        (area.center().x, area.y + paint.units(0.6)),
        Align::Centre,
        heading,
        paint.face(0.6, true),
        palette::QUIET,
    );
    rect(area.x, area.y + paint.unit(), area.w, area.h - paint.units(1.2))
}

fn draw_piece(paint: &mut dyn Paint, room: Rect, tile: Tile, cells: Cells) {
    let cell = paint.units(0.85).min(room.h * 9 / 10 / cells.height().max(2)).max(1);
    let well = Well {
        area: Rect::from_center(
            room.center(),
            (cells.width() * cell) as u32,
            (cells.height() * cell) as u32,
        ),
        cell,
    };
    cells.at_origin().into_iter().for_each(|at| paint.sprite(Sprite::Block(tile), well.cell(at)));
}

fn draw_figures(paint: &mut dyn Paint, column: Rect, view: &BoardView) {
    let (game, middle) = (view.game, column.center().x);
    let mut y = column.y;
    if game.rules().allows(Action::Hold) {
        let card = rect(column.x, y, column.w, paint.units(3.9));
        let room = draw_card(paint, card, "Hold");
        if let Some(piece) = game.hold() {
            let tile = if game.can_hold() { piece.into() } else { Tile::GARBAGE };
            draw_piece(paint, room, tile, game.rules().states(piece)[0]);
        }
        y += paint.units(4.4);
    }
    y = draw_labelled(paint, column, y, &view.figures);
    for (index, line) in (1..).zip(&view.callout) {
        let (face, colour) = if index == 1 {
            (paint.face(0.9, true), palette::GOLD)
        } else {
            (paint.face(0.7, true), palette::ACCENT)
        };
        paint.text(
            (middle, y + paint.units(0.3) + index * paint.unit()),
            Align::Centre,
            line,
            paint.fitted(line, face, column.w + paint.units(0.5)),
            colour,
        );
    }
}

/// A card from `y` down, with each value under its label. Returns the height at which the last ends.
fn draw_labelled(
    paint: &mut dyn Paint,
    column: Rect,
    mut y: i32,
    figures: &[(&str, String)],
) -> i32 {
    let middle = column.center().x;
    let (step, room) = (paint.units(FIGURE_HEIGHT), column.w - paint.units(0.4));
    paint.card(
        rect(column.x, y, column.w, step * figures.len() as i32 + paint.units(0.2)),
        palette::RAISED,
    );
    for (label, value) in figures {
        paint.text(
            (middle, y + paint.units(0.6)),
            Align::Centre,
            label,
            paint.face(0.6, true),
            palette::QUIET,
        );
        paint.text(
            (middle, y + paint.units(1.42)),
            Align::Centre,
            value,
            paint.fitted(value, paint.face(1.0, true), room),
            palette::TEXT,
        );
        y += step;
    }
    y
}

/// The previews, and under them the status.
fn draw_right_side(paint: &mut dyn Paint, column: Rect, view: &BoardView) {
    if view.status.is_empty() {
        draw_previews(paint, column, view.game);
        return;
    }
    let gap = paint.units(0.5);
    let status = paint.units(FIGURE_HEIGHT) * view.status.len() as i32 + gap;
    let y = draw_previews(paint, rect(column.x, column.y, column.w, column.h - status), view.game);
    draw_labelled(paint, column, y + gap, &view.status);
}

/// Returns the height at which they end.
fn draw_previews(paint: &mut dyn Paint, column: Rect, game: &Game) -> i32 {
    let count = game.rules().previews() as i32;
    if count == 0 {
        return column.y;
    }
    let step = paint.units(2.7).min((column.h - paint.units(1.2)) / count);
    let card = rect(column.x, column.y, column.w, step * count + paint.units(1.2));
    let room = draw_card(paint, card, "Next");
    for (index, piece) in (0..).zip(game.next_pieces()) {
        draw_piece(
            paint,
            rect(room.x, room.y + index * step, room.w, step),
            piece.piece().into(),
            piece.cells(),
        );
    }
    card.bottom()
}
