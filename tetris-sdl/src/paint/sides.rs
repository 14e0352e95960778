//! Shares out the columns beside a well: hold and figures at its left, and previews at its right.

use sdl2::rect::Rect;
use tetris_app::view::BoardView;
use tetris_core::Action;

use super::brush::{Align, Paint, rect};
use super::cards::{self, Figures, Spacing};
use super::palette;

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

    fn add_figures(&mut self, paint: &mut dyn Paint, figures: &Figures, spacing: Spacing) {
        if let Some(card) = self.take(spacing.height(paint, figures.len())) {
            cards::draw_figures(paint, card, figures, spacing);
        }
    }

    fn add_counts(&mut self, paint: &mut dyn Paint, view: &BoardView, height: i32) {
        if let Some(counts) = view.piece_counts
            && let Some(card) = self.take(height)
        {
            cards::draw_counts(paint, card, view.game, counts);
        }
    }

    fn add_previews(&mut self, paint: &mut dyn Paint, view: &BoardView, most: i32) {
        if let Some(card) = self.take(cards::previews_height(paint, view.game).min(most)) {
            cards::draw_previews(paint, card, view);
        }
    }
}

/// Draws at both sides of `middle`, in one column at each, or in up to two if the window `is_wide`.
pub fn draw(paint: &mut dyn Paint, middle: Rect, view: &BoardView, is_wide: bool) {
    let (width, margin, gap) = (paint.units(4.6), paint.units(0.8), paint.units(0.5));
    let column = |x| Column { room: rect(x, middle.y, width, middle.h), gap };
    let (left, right) = (middle.x - margin - width, middle.right() + margin);
    draw_left(paint, column(left), view);
    if is_wide {
        let height = cards::counts_height(paint, Spacing::Tall);
        column(left - gap - width).add_counts(paint, view, height);
        draw_wide_right(paint, column(right), column(right + width + gap), view);
    } else {
        draw_narrow_right(paint, column(right), view);
    }
}

fn draw_left(paint: &mut dyn Paint, mut column: Column, view: &BoardView) {
    if view.game.rules().allows(Action::Hold)
        && let Some(card) = column.take(cards::hold_height(paint))
    {
        cards::draw_hold(paint, card, view);
    }
    column.add_figures(paint, &view.figures, Spacing::Tall);
    for (index, line) in (0..).zip(&view.callout) {
        let (size, colour) = if index == 0 { (0.9, palette::GOLD) } else { (0.7, palette::ACCENT) };
        let at = (column.room.center().x, column.room.y + paint.units(0.6) + index * paint.unit());
        let face = paint.fitted(line, paint.face(size, true), column.room.w + paint.units(0.5));
        paint.text(at, Align::Centre, line, face, colour);
    }
}

/// The live figures stand under short previews, and beside long ones.
fn draw_wide_right(paint: &mut dyn Paint, mut inner: Column, outer: Column, view: &BoardView) {
    let status = Spacing::Tall.height(paint, view.status.len());
    let spare = inner.left_after(&[cards::previews_height(paint, view.game), status]);
    inner.add_previews(paint, view, inner.left_after(&[status]));
    inner.add_figures(paint, &view.status, Spacing::Tall);
    let mut column = if spare >= Spacing::Tall.height(paint, MOST_LIVE) { inner } else { outer };
    column.add_figures(paint, &view.live, Spacing::Tall);
}

/// To keep the previews at four fifths of their height, the status closes up and the counts go.
fn draw_narrow_right(paint: &mut dyn Paint, mut column: Column, view: &BoardView) {
    let least = cards::previews_height(paint, view.game) * 4 / 5;
    let live = Spacing::Compact.height(paint, view.live.len().max(MATCH_LIVE));
    let spare = column.left_after(&[live, Spacing::Tall.height(paint, view.status.len())]);
    let spacing = if spare >= least { Spacing::Tall } else { Spacing::Compact };
    let status = spacing.height(paint, view.status.len());
    let counts = view.piece_counts.map(|_| cards::counts_height(paint, Spacing::Compact));
    let counts = counts.filter(|&h| column.left_after(&[live, status, h]) >= least).unwrap_or(0);

    column.add_previews(paint, view, column.left_after(&[live, status, counts]));
    column.add_figures(paint, &view.status, spacing);
    column.add_figures(paint, &view.live, Spacing::Compact);
    column.add_counts(paint, view, counts);
}
