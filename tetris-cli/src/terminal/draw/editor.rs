//! What zen's editor adds: the cursor, cells to click, and a fumen to select.

use ratatui::style::Style;
use ratatui::text::Line;
use tetris_app::paint::{Rect, Targets};
use tetris_app::view::{BoardView, Pointer, View};

use super::canvas::Canvas;
use super::layout::{self, CellSize, Place};
use super::{hints, text};

pub fn draw_cursor(canvas: &mut Canvas, place: &Place, view: &BoardView) {
    let Some(pen) = view.pen else { return };
    let (theme, inside, (x, y)) = (canvas.theme, place.well.inset(1), pen.cursor);
    let style = match view.game.stack().tile(x, y) {
        Some(tile) => theme.tile(tile).reversed(),
        None => pen.tile.and_then(|tile| tile.piece()).map_or(Style::new(), |it| theme.tile(it)),
    };
    let (column, line, text) = match place.cell_size {
        CellSize::Full => (2 * x, y, "[]"),
        CellSize::Half => (x, y / 2, if y % 2 == 1 { "°" } else { "o" }),
    };
    canvas.put(inside.x + column, inside.bottom() - 1 - line, text, style.bold());
}

/// The cells that a mouse can paint now, if any. It cannot point at half of a character.
pub fn targets(view: &View, (w, h): (i32, i32)) -> Option<Targets> {
    let least = layout::least_size(view);
    view.boards.first()?.pen?;
    if view.panel.is_some() || view.fumen.is_some() || least.0 > w || least.1 > h {
        return None;
    }
    let place = layout::arrange(view, Rect { x: 0, y: 0, w, h }).places[0];
    let inside = place.well.inset(1);
    let target = |x, y| {
        (Rect { x: inside.x + 2 * x, y: inside.bottom() - 1 - y, w: 2, h: 1 }, Pointer::Cell(x, y))
    };
    let cells = (0..inside.h).flat_map(|y| (0..inside.w / 2).map(move |x| target(x, y)));
    (place.cell_size == CellSize::Full).then(|| Targets::new((w, h), cells.collect()))
}

/// Nothing stands beside the fumen, so that it can be selected alone.
pub fn draw_fumen(canvas: &mut Canvas, fumen: &str, view: &View) {
    let (screen, theme) = (canvas.area(), canvas.theme);
    let about = "This is on the clipboard, if the terminal allows. Otherwise select it here.";
    let mut lines = vec![Line::default()];
    let rows = fumen.as_bytes().chunks(screen.w as usize);
    lines.extend(rows.map(|row| Line::from(String::from_utf8_lossy(row))));
    lines.push(Line::default());
    lines.extend(text::wrap(about, screen.w).into_iter().map(|it| Line::styled(it, theme.quiet())));
    lines.extend(hints::list(&view.hints, screen.w, theme));
    canvas.put_lines(screen, &lines);
}
