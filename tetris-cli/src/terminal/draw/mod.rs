//! Draws a view on a screen of any size.

mod board;
mod budget;
mod canvas;
mod chart;
mod countdown;
mod editor;
mod footer;
mod hints;
mod layout;
mod lettering;
mod panel;
mod pieces;
mod results;
mod rows;
mod sides;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod well;

use ratatui::buffer::Buffer;
use ratatui::text::Line;
use tetris_app::paint::Rect;
use tetris_app::view::{BoardView, Hint, View};

use canvas::Canvas;
pub use editor::targets;
use layout::{CellSize, Layout};
pub use theme::Theme;

/// A menu needs no more than the smallest well that rules can have.
const LEAST_MENU: (i32, i32) = (6, 4);
/// A menu keeps to this on a larger screen, so that its hints stay near it.
const MENU: (i32, i32) = (80, 24);
/// The title menu, with its frame and a gap.
const TITLE_WIDTH: i32 = 64;

/// Draws the view, or the size that it needs. Returns whether it fitted.
pub fn view(buffer: &mut Buffer, view: &View, theme: Theme) -> bool {
    let canvas = &mut Canvas::new(buffer, theme);
    let least = if view.boards.is_empty() { LEAST_MENU } else { layout::least_size(view) };
    if least.0 > canvas.area().w || least.1 > canvas.area().h {
        draw_size_needed(canvas, least, view);
        return false;
    }
    if let Some(fumen) = &view.fumen {
        editor::draw_fumen(canvas, fumen, view);
        return true;
    }
    let footer =
        if view.boards.is_empty() { draw_menu(canvas, view) } else { draw_game(canvas, view) };
    if let Some(notice) = &view.notice {
        footer::draw_notice(canvas, footer, notice);
    }
    true
}

fn draw_size_needed(canvas: &mut Canvas, (width, height): (i32, i32), view: &View) {
    let state = view.panel.as_ref().map_or("Paused", |panel| &panel.title);
    let text = format!("Needs {width}x{height}: the terminal is too small. {state}");
    let lines: Vec<_> = text::wrap(&text, canvas.area().w).into_iter().map(Line::from).collect();
    canvas.put_lines(canvas.area(), &lines);
}

/// Returns the footer's area.
fn draw_menu(canvas: &mut Canvas, view: &View) -> Rect {
    let screen = canvas.area();
    let all = screen.centred(screen.w.min(MENU.0), screen.h.min(MENU.1));
    let hints = hints::flow(&view.hints, all.w, canvas.theme);
    let wanted = (hints.len() as i32 + i32::from(view.footnote.is_some())).max(2);
    let has_rows = view.panel.as_ref().is_some_and(|panel| !panel.rows.is_empty());
    let height = wanted.min(all.h / if has_rows { 4 } else { 2 });
    let footer = Rect { y: all.bottom() - height, h: height, ..all };
    if let Some(panel) = &view.panel {
        let mut above = Rect { y: all.y, h: all.h - height, ..screen };
        if let Some(demo) = &view.demo {
            above = draw_demo(canvas, above, demo);
        }
        panel::draw(canvas, above, panel, &[]);
    }
    footer::draw(canvas, footer, hints, view);
    footer
}

/// Draws the bot's well at the right of the title menu, if it fits. Returns the menu's area.
fn draw_demo(canvas: &mut Canvas, area: Rect, demo: &BoardView) -> Rect {
    let fits = |(width, height)| TITLE_WIDTH + width <= area.w && height <= area.h;
    let sizes = [CellSize::Full, CellSize::Half].map(|size| (size, size.well(&demo.game)));
    let Some((cell_size, (width, height))) = sizes.into_iter().find(|size| fits(size.1)) else {
        return area;
    };
    let both = area.centred(TITLE_WIDTH + width, area.h);
    let well = Rect { x: both.x + TITLE_WIDTH, w: width, ..both }.centred(width, height);
    canvas.frame(well, canvas.theme.quiet());
    well::draw_cells(canvas, well, cell_size, demo);
    Rect { w: TITLE_WIDTH, ..both }
}

/// Returns the footer's area.
fn draw_game(canvas: &mut Canvas, view: &View) -> Rect {
    let (layout, theme) = (layout::arrange(view, canvas.area()), canvas.theme);
    // Hints stand beside the board, or else below it. A panel holds them if not all fit there.
    let (mut below, mut in_panel) = (Vec::new(), &[][..]);
    match layout.hints.filter(|area| view.hints.len() as i32 <= area.h) {
        Some(area) => canvas.put_lines(area, &hints::list(&view.hints, area.w, theme)),
        None => below = hints::flow(&view.hints, layout.footer.w, theme),
    }
    if view.panel.is_some() && below.len() as i32 > layout.footer.h {
        (below, in_panel) = (Vec::new(), &view.hints);
    }

    let mut replay = Some(view).filter(|_| below.len() as i32 >= layout.footer.h);
    for (place, board) in layout.places.iter().zip(&view.boards) {
        // The last callout would stay for as long as the results, in place of the player's name.
        let callout = if view.has_results() { &[][..] } else { &board.callout };
        board::draw(canvas, place, board, callout, replay);
        // A review's graph is of the first player's moves.
        replay = replay.filter(|view| view.losses.is_none());
        if let Some(seconds) = view.countdown {
            countdown::draw(canvas, place.well, seconds);
        }
    }
    match &view.panel {
        Some(_) if view.has_results() => draw_results(canvas, &layout, view, in_panel),
        // The editor's queue is wider than a well.
        Some(panel) if view.boards[0].pen.is_some() => {
            panel::draw(canvas, layout.stage, panel, in_panel)
        }
        Some(panel) => panel::draw(canvas, area_over_boards(&layout), panel, in_panel),
        None => {}
    }
    footer::draw(canvas, layout.footer, below, view);
    layout.footer
}

fn draw_results(canvas: &mut Canvas, layout: &Layout, view: &View, hints: &[Hint]) {
    let panels = [(&view.panel, hints), (&view.second_panel, &[])];
    for ((place, board), (panel, hints)) in layout.places.iter().zip(&view.boards).zip(panels) {
        if let Some(panel) = panel
            && results::draw(canvas, place, board, panel, hints)
        {
            board::draw_caption(canvas, place.results, board);
        }
    }
}

/// A pause or a question keeps to a single board's well, where that is wide enough.
fn area_over_boards(layout: &Layout) -> Rect {
    let stage = layout.stage;
    match &layout.places[..] {
        [place] => {
            let width = place.well.w.max(layout::USUAL_WELL).min(stage.w);
            let x = place.well.centred(width, 0).x.clamp(0, stage.w - width);
            Rect { x, w: width, ..stage }
        }
        _ => stage,
    }
}
