//! The boxes that stand beside a well.

use sdl2::pixels::Color;
use sdl2::rect::Rect;
use tetris_app::view::BoardView;
use tetris_core::{Cells, Game, Piece, Tile};

use super::brush::{Align, Paint, rect};
use super::palette;
use super::sprites::Sprite;
use super::well::Well;

// Heights, in units.
const HEADING: f32 = 1.2;
const PREVIEW: f32 = 2.7;
const MARGIN: f32 = 0.2;

pub type Figures = [(&'static str, String)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// Each value is under its label.
    Tall,
    /// Each value is beside its label.
    Compact,
}

impl Spacing {
    fn step(self, paint: &dyn Paint) -> i32 {
        paint.units(if self == Self::Tall { 2.0 } else { 1.05 })
    }

    /// The height of a card of so many figures.
    pub fn height(self, paint: &dyn Paint, count: usize) -> i32 {
        if count == 0 { 0 } else { self.step(paint) * count as i32 + paint.units(MARGIN) }
    }
}

/// A card with a heading. Returns the room under the heading.
fn draw_headed(paint: &mut dyn Paint, area: Rect, heading: &str) -> Rect {
    paint.card(area, palette::RAISED);
    let at = (area.center().x, area.y + paint.units(0.6));
    paint.text(at, Align::Centre, heading, paint.face(0.6, true), palette::QUIET);
    rect(area.x, area.y + paint.unit(), area.w, area.h - paint.units(HEADING))
}

fn draw_piece(paint: &mut dyn Paint, room: Rect, tile: Tile, cells: Cells) {
    let cell = (paint.units(0.85).min(room.h * 4 / 5 / cells.height().max(2)))
        .min(room.w / cells.width().max(4))
        .max(1);
    let (width, height) = ((cells.width() * cell) as u32, (cells.height() * cell) as u32);
    let well = Well { area: Rect::from_center(room.center(), width, height), cell };
    cells.at_origin().into_iter().for_each(|at| paint.sprite(Sprite::Block(tile), well.cell(at)));
}

pub fn hold_height(paint: &dyn Paint) -> i32 {
    paint.units(HEADING) + paint.units(PREVIEW)
}

pub fn draw_hold(paint: &mut dyn Paint, area: Rect, view: &BoardView) {
    let (room, game) = (draw_headed(paint, area, "Hold"), view.game);
    if let Some(piece) = game.hold().filter(|_| !view.is_hidden) {
        let tile = if game.can_hold() { piece.into() } else { Tile::GARBAGE };
        draw_piece(paint, room, tile, game.rules().states(piece)[0]);
    }
}

/// The height that the previews have if nothing crowds them.
pub fn previews_height(paint: &dyn Paint, game: &Game) -> i32 {
    match game.rules().previews() as i32 {
        0 => 0,
        count => paint.units(HEADING) + count * paint.units(PREVIEW),
    }
}

pub fn draw_previews(paint: &mut dyn Paint, area: Rect, view: &BoardView) {
    let room = draw_headed(paint, area, "Next");
    let step = room.h / (view.game.rules().previews() as i32).max(1);
    for (index, piece) in (0..).zip(view.previews()).filter(|_| !view.is_hidden) {
        let place = rect(room.x, room.y + index * step, room.w, step);
        draw_piece(paint, place, piece.piece().into(), piece.cells());
    }
}

pub fn draw_figures(paint: &mut dyn Paint, area: Rect, figures: &Figures, spacing: Spacing) {
    paint.card(area, palette::RAISED);
    let (step, pad, middle) = (spacing.step(paint), paint.units(MARGIN), area.center().x);
    let (label_face, room) = (paint.face(0.6, true), area.w - 2 * pad);
    for (index, (label, value)) in (0..).zip(figures) {
        let (y, (value, colour)) = (area.y + index * step, styled(label, value));
        if spacing == Spacing::Compact {
            let line = rect(area.x + pad, y + pad / 2, room, step);
            paint.pair(line, (label, label_face), (&value, paint.face(0.72, true)), colour);
            continue;
        }
        let face = paint.fitted(label, label_face, room);
        paint.text((middle, y + paint.units(0.6)), Align::Centre, label, face, palette::QUIET);
        let face = paint.fitted(&value, paint.face(1.0, true), room);
        paint.text((middle, y + paint.units(1.42)), Align::Centre, &value, face, colour);
    }
}

/// A minus sign is as wide as a plus, so the digits after it stay still when the sign changes.
fn styled(label: &str, value: &str) -> (String, Color) {
    // A pace is good with fewer seconds, or with more points.
    let is_ahead = value.starts_with('-') == value.ends_with('s');
    let colour = match label {
        "Best" => palette::GOLD,
        "Pace" if !value.contains(|digit| matches!(digit, '1'..='9')) => palette::TEXT,
        "Pace" if is_ahead => palette::AHEAD,
        "Pace" => palette::ALARM,
        _ => palette::TEXT,
    };
    match value.strip_prefix('-').filter(|digits| !digits.is_empty()) {
        Some(digits) => (format!("−{digits}"), colour),
        None => (value.into(), colour),
    }
}

pub fn counts_height(paint: &dyn Paint, spacing: Spacing) -> i32 {
    let step = paint.units(if spacing == Spacing::Tall { 1.6 } else { 1.0 });
    paint.units(HEADING) + Piece::ALL.len() as i32 * step
}

pub fn draw_counts(paint: &mut dyn Paint, area: Rect, game: &Game, counts: [u64; 7]) {
    let (room, pad) = (draw_headed(paint, area, "Pieces"), paint.units(0.3));
    let (step, half) = (room.h / counts.len() as i32, room.w / 2 - pad);
    for ((index, piece), count) in (0..).zip(Piece::ALL).zip(counts) {
        let place = rect(room.x + pad, room.y + index * step, half, step);
        draw_piece(paint, place, piece.into(), game.rules().states(piece)[0]);
        let (text, at) = (count.to_string(), (room.right() - pad, place.center().y));
        let face = paint.fitted(&text, paint.face(0.8, true), half - pad / 2);
        paint.text(at, Align::Right, &text, face, palette::TEXT);
    }
}
