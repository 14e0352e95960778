//! Shares out the columns beside a well: hold and figures at its left, and previews at its right.

use tetris_core::Action;

use super::cards::{self, Spacing};
use super::{Brush, Face, Rect, editor, rect};
use crate::view::{BoardView, Figure};

/// In units: what a column takes at each side of a well, and what an outer column adds to that.
pub const SIDE: i32 = 6;
pub const OUTER: i32 = 5;
/// The most live figures. Room is kept for all, so that nothing moves when one appears.
const MOST_LIVE: usize = 6;
/// A player's live figures in a match. A bot has fewer, and its previews are kept as tall.
const MATCH_LIVE: usize = 3;

/// The room that is left in a column of cards.
struct Column {
    room: Rect,
    gap: i32,
}

impl Column {
    fn take(&mut self, height: i32) -> Option<Rect> {
        (height > 0).then(|| {
            let card = rect(self.room.x, self.room.y, self.room.w, height);
            self.room.y += height + self.gap;
            card
        })
    }

    /// The height that is left for one more card, after these.
    fn left_after(&self, heights: &[i32]) -> i32 {
        self.room.h
            - heights.iter().filter(|&&height| height > 0).map(|h| h + self.gap).sum::<i32>()
    }

    fn add_figures(&mut self, brush: &mut Brush, figures: &[Figure], spacing: Spacing) {
        if let Some(card) = self.take(spacing.height(brush, figures.len())) {
            cards::draw_figures(brush, card, figures, spacing);
        }
    }

    fn add_counts(&mut self, brush: &mut Brush, view: &BoardView, height: i32) {
        if let Some(counts) = view.piece_counts
            && let Some(card) = self.take(height)
        {
            cards::draw_counts(brush, card, &view.game, counts);
        }
    }

    fn add_previews(&mut self, brush: &mut Brush, view: &BoardView, most: i32) {
        if let Some(card) = self.take(cards::previews_height(brush, &view.game).min(most)) {
            cards::draw_previews(brush, card, view);
        }
    }
}

/// A column beside `middle`: 1 is the nearest at its right, and -1 the nearest at its left.
fn column(brush: &Brush, middle: Rect, index: i32) -> Column {
    let (width, margin, gap) = (brush.units(4.6), brush.units(0.9), brush.units(0.55));
    let away = margin + (index.abs() - 1) * (width + gap);
    let x = if index < 0 { middle.x - away - width } else { middle.right() + away };
    Column { room: rect(x, middle.y, width, middle.h), gap }
}

/// Draws at both sides of `middle`, in one column at each, or in up to two if the window `is_wide`.
pub fn draw(brush: &mut Brush, middle: Rect, view: &BoardView, is_wide: bool) {
    draw_left(brush, middle, view);
    let right = column(brush, middle, 1);
    if is_wide {
        let height = cards::counts_height(brush, Spacing::Tall);
        column(brush, middle, -2).add_counts(brush, view, height);
        draw_wide_right(brush, right, column(brush, middle, 2), view);
    } else {
        draw_narrow_right(brush, right, view);
    }
}

/// It stands on top of a column, level with the hidden rows, in up to two lines.
pub fn draw_caption(brush: &mut Brush, column: Rect, caption: &str) {
    let (mut face, room) = (brush.face(0.56, true), column.w - brush.units(0.3));
    while brush.wrap(caption, face, room).len() > 2 && face.size > 6 {
        face.size -= 1;
    }
    let (lines, height) = (brush.wrap(caption, face, room), brush.units(1.25));
    let count @ 1.. = lines.len() as i32 else { return };
    let card = rect(column.x, column.y - brush.units(0.5) - height, column.w, height);
    let face = Face { size: face.size.min(height * 9 / 10 / count).max(6), ..face };
    brush.card(card, brush.theme.card_edge);
    for (index, line) in (0..).zip(&lines) {
        let at = (card.centre().0, card.y + height * (2 * index + 1) / (2 * count));
        brush.label(at, room, line, face, brush.theme.text);
    }
}

pub fn draw_left(brush: &mut Brush, middle: Rect, view: &BoardView) {
    let mut column = column(brush, middle, -1);
    draw_caption(brush, column.room, &view.caption);
    if view.game.rules().allows(Action::Hold)
        && let Some(card) = column.take(cards::hold_height(brush))
    {
        cards::draw_hold(brush, card, view);
    }
    column.add_figures(brush, &view.figures, Spacing::Leading);
    if let Some(pen) = view.pen
        && let Some(card) = column.take(column.room.w)
    {
        editor::draw_palette(brush, card, pen);
    }
    if view.callout.is_empty() {
        return;
    }
    let pad = brush.units(0.2);
    let h = view.callout.len() as i32 * brush.unit + 2 * pad;
    // It covers the last figure sooner than run under the footer.
    let card = Rect { y: column.room.y.min(middle.bottom() - h), h, ..column.room };
    brush.card(card, brush.theme.best);
    for (index, line) in (0..).zip(&view.callout) {
        let (size, colour) =
            if index == 0 { (0.85, brush.theme.best) } else { (0.65, brush.theme.accent) };
        let at = (card.centre().0, card.y + pad + brush.unit / 2 + index * brush.unit);
        brush.label(at, card.w - pad, line, brush.face(size, true), colour);
    }
}

/// The live figures stand under short previews, and beside long ones.
fn draw_wide_right(brush: &mut Brush, mut inner: Column, outer: Column, view: &BoardView) {
    let status = Spacing::Tall.height(brush, view.status.len());
    let spare = inner.left_after(&[cards::previews_height(brush, &view.game), status]);
    inner.add_previews(brush, view, inner.left_after(&[status]));
    inner.add_figures(brush, &view.status_figures(), Spacing::Tall);
    let mut column = if spare >= Spacing::Tall.height(brush, MOST_LIVE) { inner } else { outer };
    column.add_figures(brush, &view.live, Spacing::Tall);
}

/// To keep the previews at four fifths of their height, the status closes up and the counts go.
fn draw_narrow_right(brush: &mut Brush, mut column: Column, view: &BoardView) {
    let least = cards::previews_height(brush, &view.game) * 4 / 5;
    let live = Spacing::Compact.height(brush, view.live.len().max(MATCH_LIVE));
    let spare = column.left_after(&[live, Spacing::Tall.height(brush, view.status.len())]);
    let spacing = if spare >= least { Spacing::Tall } else { Spacing::Compact };
    let status = spacing.height(brush, view.status.len());
    let counts = view.piece_counts.map(|_| cards::counts_height(brush, Spacing::Compact));
    let counts = counts.filter(|&h| column.left_after(&[live, status, h]) >= least).unwrap_or(0);

    column.add_previews(brush, view, column.left_after(&[live, status, counts]));
    column.add_figures(brush, &view.status_figures(), spacing);
    column.add_figures(brush, &view.live, Spacing::Compact);
    column.add_counts(brush, view, counts);
}
