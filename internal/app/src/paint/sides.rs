//! Shares out the columns beside a well: hold and figures at its left, and previews at its right.

use tetris_core::Action;

use super::cards::{self, Spacing};
use super::{Brush, Rect, palette, rect};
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

/// Draws at both sides of `middle`, in one column at each, or in up to two if the window `is_wide`.
pub fn draw(brush: &mut Brush, middle: Rect, view: &BoardView, is_wide: bool) {
    let (width, margin, gap) = (brush.units(4.6), brush.units(0.8), brush.units(0.5));
    let column = |x| Column { room: rect(x, middle.y, width, middle.h), gap };
    let (left, right) = (middle.x - margin - width, middle.right() + margin);
    draw_left(brush, column(left), view);
    if is_wide {
        let height = cards::counts_height(brush, Spacing::Tall);
        column(left - gap - width).add_counts(brush, view, height);
        draw_wide_right(brush, column(right), column(right + width + gap), view);
    } else {
        draw_narrow_right(brush, column(right), view);
    }
}

fn draw_left(brush: &mut Brush, mut column: Column, view: &BoardView) {
    if view.game.rules().allows(Action::Hold)
        && let Some(card) = column.take(cards::hold_height(brush))
    {
        cards::draw_hold(brush, card, view);
    }
    column.add_figures(brush, &view.figures, Spacing::Tall);
    for (index, line) in (0..).zip(&view.callout) {
        let (size, colour) = if index == 0 { (0.9, palette::GOLD) } else { (0.7, palette::ACCENT) };
        let at = (column.room.centre().0, column.room.y + brush.units(0.6) + index * brush.unit);
        brush.label(at, column.room.w + brush.units(0.5), line, brush.face(size, true), colour);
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
