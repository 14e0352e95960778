//! One player's board: the well, the columns beside it, and what is written on its frame.

use ratatui::style::Style;
use ratatui::text::Line;
use tetris_app::paint::Rect;
use tetris_app::view::{BoardView, Figure, View};

use super::canvas::Canvas;
use super::layout::Place;
use super::text::{cut, figure, width};
use super::{editor, footer, sides, well};

/// `replay` is the view of one whose footer has no room for its bar.
pub fn draw(
    canvas: &mut Canvas,
    place: &Place,
    view: &BoardView,
    callout: &[String],
    replay: Option<&View>,
) {
    well::draw_frame(canvas, place, view);
    let ceiling = place.well.inset(1).row(place.well.y);
    if let Some(bar) = replay.and_then(|view| footer::bar(view, ceiling.w, canvas.theme)) {
        canvas.put_lines(ceiling, &[bar]);
    }
    if place.right.w == 0 {
        draw_in_place_of_columns(canvas, place.well, view);
    } else {
        let used = sides::draw(canvas, place, view);
        if callout.is_empty() || draw_callout_beside(canvas, place, callout, used) {
            draw_caption(canvas, place.well, view);
        } else {
            draw_callout_on_floor(canvas, place, callout);
        }
    }
    well::draw_cells(canvas, place.well, place.cell_size, view);
    editor::draw_cursor(canvas, place, view);
}

/// Writes whose board it is on the floor of `frame`.
pub fn draw_caption(canvas: &mut Canvas, frame: Rect, view: &BoardView) {
    let floor = frame.inset(1).row(frame.bottom() - 1);
    let text = match width(&view.caption) {
        0 => return,
        short if short + 2 <= floor.w => format!(" {} ", view.caption),
        _ => cut(&view.caption, floor.w),
    };
    canvas.put_lines(floor, &[Line::from(text).centered()]);
}

/// A long callout spreads under the side columns, if they end above it.
fn draw_callout_on_floor(canvas: &mut Canvas, place: &Place, callout: &[String]) {
    let y = place.well.bottom() - 1;
    let room = if y < place.right.bottom() { place.well } else { place.whole };
    let text = format!(" {} ", cut(&callout.join(", "), room.w - 2));
    let x = place.well.centred(width(&text), 1).x.min(room.right() - width(&text)).max(room.x);
    canvas.put(x, y, &text, canvas.theme.accent());
}

/// Returns whether there was room under the `used` rows of the columns at the left.
fn draw_callout_beside(canvas: &mut Canvas, place: &Place, callout: &[String], used: i32) -> bool {
    let (outer, left) = (place.outer, place.left);
    let top = left.y + used + 1;
    let fits = outer.w > 0 && top + callout.len() as i32 <= left.bottom();
    for (y, line) in (top..).zip(callout).filter(|_| fits) {
        let line = cut(line, left.right() - outer.x);
        canvas.put((left.right() - width(&line)).min(left.x), y, &line, canvas.theme.accent());
    }
    fits
}

/// The most wanted figure stands on the ceiling, and the next piece and hold on the floor.
fn draw_in_place_of_columns(canvas: &mut Canvas, well: Rect, view: &BoardView) {
    let (inside, bold) = (well.inset(1), Style::new().bold());
    if let Some(Figure { value, .. }) = view.figures.iter().min_by_key(|figure| figure.priority) {
        canvas.put_lines(inside.row(well.y), &[Line::styled(figure(value, inside.w), bold)]);
    }
    if view.is_hidden {
        return;
    }
    let next: String = view.previews().iter().map(|piece| piece.piece().letter()).collect();
    let hold = view.game.hold().map(|piece| piece.letter().to_string()).unwrap_or_default();
    let text = |[next_label, hold_label]: [&str; 2], previews: usize| {
        let parts = [(next_label, &next[..previews.min(next.len())]), (hold_label, &hold)];
        let parts = parts.iter().filter(|(_, letters)| !letters.is_empty());
        parts.map(|(label, letters)| format!("{label}{letters}")).collect::<Vec<_>>().join(" ")
    };
    let forms = [text(["Next ", "Hold "], 5), text(["N:", "H:"], 3), text(["", "H"], 1)];
    let form = forms.into_iter().find(|form| width(form) <= inside.w).unwrap_or_default();
    canvas.put_lines(inside.row(well.bottom() - 1), &[Line::styled(form, bold)]);
}
