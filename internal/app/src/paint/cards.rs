//! The boxes that stand beside a well.

use tetris_core::{Cells, Game, Piece, Tile};

use super::tiles::Sprite;
use super::{Align, Brush, Colour, Face, Rect, Well, rect};
use crate::view::{BoardView, Figure, Value};

// Heights, in units.
const HEADING: f32 = 1.2;
const PREVIEW: f32 = 2.7;
const MARGIN: f32 = 0.2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// Each value is under its label.
    Tall,
    /// As `Tall`, with the first value larger.
    Leading,
    /// Each value is beside its label.
    Compact,
}

impl Spacing {
    fn step(self, brush: &Brush) -> i32 {
        brush.units(if self == Self::Compact { 1.05 } else { 2.0 })
    }

    /// How much taller the first figure is than the rest.
    fn lead(self, brush: &Brush) -> i32 {
        if self == Self::Leading { brush.units(0.7) } else { 0 }
    }

    /// The height of a card of so many figures.
    pub fn height(self, brush: &Brush, count: usize) -> i32 {
        if count == 0 {
            0
        } else {
            self.step(brush) * count as i32 + self.lead(brush) + brush.units(MARGIN)
        }
    }
}

/// A card with a heading. Returns the room under the heading.
fn draw_headed(brush: &mut Brush, area: Rect, heading: &str) -> Rect {
    brush.card(area, brush.theme.card_edge);
    let at = (area.centre().0, area.y + brush.units(0.6));
    brush.text(at, Align::Centre, heading, brush.face(0.6, true), brush.theme.quiet);
    rect(area.x, area.y + brush.unit, area.w, area.h - brush.units(HEADING))
}

fn draw_piece(brush: &mut Brush, room: Rect, tile: Tile, cells: Cells) {
    let cell = (brush.units(0.85).min(room.h * 4 / 5 / cells.height().max(2)))
        .min(room.w / cells.width().max(4))
        .max(1);
    let area = Rect::around(room.centre(), cells.width() * cell, cells.height() * cell);
    let well = Well { area, cell };
    cells.at_origin().into_iter().for_each(|at| brush.sprite(Sprite::Block, tile, well.cell(at)));
}

pub fn hold_height(brush: &Brush) -> i32 {
    brush.units(HEADING) + brush.units(PREVIEW)
}

pub fn draw_hold(brush: &mut Brush, area: Rect, view: &BoardView) {
    let (room, game) = (draw_headed(brush, area, "Hold"), &view.game);
    if let Some(piece) = game.hold().filter(|_| !view.is_hidden) {
        let tile = if game.can_hold() { piece.into() } else { Tile::GARBAGE };
        draw_piece(brush, room, tile, game.rules().states(piece)[0]);
    }
}

/// The height that the previews have if nothing crowds them.
pub fn previews_height(brush: &Brush, game: &Game) -> i32 {
    match game.rules().previews() as i32 {
        0 => 0,
        count => brush.units(HEADING) + count * brush.units(PREVIEW),
    }
}

pub fn draw_previews(brush: &mut Brush, area: Rect, view: &BoardView) {
    let room = draw_headed(brush, area, "Next");
    let step = room.h / (view.game.rules().previews() as i32).max(1);
    for (index, piece) in (0..).zip(view.previews()).filter(|_| !view.is_hidden) {
        let place = rect(room.x, room.y + index * step, room.w, step);
        draw_piece(brush, place, piece.piece().into(), piece.cells());
    }
}

pub fn draw_figures(brush: &mut Brush, area: Rect, figures: &[Figure], spacing: Spacing) {
    brush.card(area, brush.theme.card_edge);
    let (step, pad, middle) = (spacing.step(brush), brush.units(MARGIN), area.centre().0);
    let (label_face, room) = (brush.face(0.6, true), area.w - 2 * pad);
    for (index, figure) in (0..).zip(figures) {
        let (y, label, (value, colour)) =
            (area.y + index * step, figure.label, styled(brush, figure));
        if spacing == Spacing::Compact {
            let line = rect(area.x + pad, y + pad / 2, room, step);
            brush.pair(line, (label, label_face), (&value, brush.face(0.72, true)), colour);
            continue;
        }
        let lead = spacing.lead(brush);
        let (y, extra) = if index == 0 { (y, lead) } else { (y + lead, 0) };
        let face = Face { size: brush.face(0.95, true).size + extra, bold: true };
        brush.label((middle, y + brush.units(0.6)), room, label, label_face, brush.theme.quiet);
        brush.label((middle, y + brush.units(1.42) + extra / 2), room, &value, face, colour);
    }
}

fn styled(brush: &Brush, figure: &Figure) -> (String, Colour) {
    let colour = brush.tone_colour(figure.tone);
    match &figure.value {
        // A true minus sign is as wide as a plus, so the digits stay still when the sign changes.
        Value::Signed { is_negative: true, amount } => (format!("−{amount}"), colour),
        value => (value.to_string(), colour),
    }
}

pub fn counts_height(brush: &Brush, spacing: Spacing) -> i32 {
    let step = brush.units(if spacing == Spacing::Tall { 1.6 } else { 1.0 });
    brush.units(HEADING) + Piece::ALL.len() as i32 * step
}

pub fn draw_counts(brush: &mut Brush, area: Rect, game: &Game, counts: [u64; 7]) {
    let (room, pad) = (draw_headed(brush, area, "Pieces"), brush.units(0.3));
    let (step, half) = (room.h / counts.len() as i32, room.w / 2 - pad);
    for ((index, piece), count) in (0..).zip(Piece::ALL).zip(counts) {
        let place = rect(room.x + pad, room.y + index * step, half, step);
        draw_piece(brush, place, piece.into(), game.rules().states(piece)[0]);
        let (text, at) = (count.to_string(), (room.right() - pad, place.centre().1));
        let face = brush.fitted(&text, brush.face(0.8, true), half - pad / 2);
        brush.text(at, Align::Right, &text, face, brush.theme.text);
    }
}
