//! Menus, lists and the boxes that stand over a game.
//!
//! What the mouse can point at stays still while a menu's words change.

use sdl2::rect::Rect;
use tetris_app::view::{Panel, PanelKind, Pointer};

use super::brush::{Align, Face, Paint, rect};
use super::lettering::LOGO;
use super::scrolling::Scrolling;
use super::table::Table;
use super::wrapping::wrap;
use super::{chart, palette, stepper};

/// The most rows that the title menu has.
const TITLE_ROWS: i32 = 15;
/// In units of the text's size: the least width of a menu, and of a subtitle with its arrows.
const MENU_WIDTH: i32 = 27;
const STEPPER_WIDTH: i32 = 19;
/// In units.
const CHART_HEIGHT: f32 = 9.0;

/// Draws a panel in the middle of `room`.
pub fn draw(paint: &mut dyn Paint, room: Rect, panel: &Panel, scrolling: &mut Scrolling) {
    let (is_title, middle) = (panel.kind == PanelKind::Title, room.center().x);
    let (pad, face, line) = (paint.units(0.9), paint.face(0.78, false), paint.units(1.2));
    let logo_cell = paint.units(0.8);
    let (logo, title) =
        if is_title { ((LOGO.rows() + 1) * logo_cell, 0) } else { (0, paint.units(1.7)) };
    let widest = (room.w - 2 * pad).min(40 * face.size);

    // A menu's subtitle changes with the selection, so it has one line, however long it is.
    let subtitle = match panel.selected {
        Some(_) if !panel.subtitle.is_empty() => vec![panel.subtitle.clone()],
        _ => wrap(paint, &panel.subtitle, face, widest),
    };
    let gap = if panel.rows.is_empty() { 0 } else { paint.units(0.4) };
    let heading = title + subtitle.len() as i32 * line + gap;
    let chart = if panel.chart.is_some() { paint.units(CHART_HEIGHT) } else { 0 };
    let for_rows = room.h - logo - heading - chart - pad * 3 / 2;
    let step = if is_title { (for_rows / TITLE_ROWS).clamp(1, line) } else { line };
    let header = usize::from(panel.has_header);
    let page = scrolling.page(panel, ((for_rows / step).max(2) as usize) - header);
    let rows = (header + page.len()) as i32 * step;

    let table = Table::new(paint, panel, face, step, room.w - 2 * pad);
    let title_face = paint.fitted(&panel.title, paint.face(1.4, true), widest);
    let inner = least_width(paint, panel, &subtitle, face)
        .min(widest)
        .max(table.width())
        .max(paint.width(&panel.title, title_face));

    // A panel whose height changes as it is used hangs from the top.
    let height = heading + rows + chart + pad * 3 / 2;
    let hangs = is_title || stepper::value(&panel.subtitle).is_some();
    let top = room.y + logo + if hangs { 0 } else { (room.h - height) / 2 };
    let card = rect(middle - inner / 2 - pad, top, inner + 2 * pad, height);
    paint.card(card, palette::EDGE);

    let y = card.y + pad * 3 / 4;
    if is_title {
        LOGO.draw(paint, middle, room.y + logo_cell / 4, logo_cell);
    } else {
        let at = (middle, y + title * 2 / 5);
        paint.text(at, Align::Centre, &panel.title, title_face, palette::TEXT);
    }
    for (index, text) in (0..).zip(&subtitle) {
        let area = rect(card.x + pad / 2, y + title + index * line, card.w - pad, line);
        draw_subtitle(paint, area, text, face);
    }
    table.draw(paint, card, y + heading, page);
    if let Some(results) = &panel.chart {
        chart::draw(paint, rect(card.x + pad, y + heading + rows, inner, chart), results);
    }
}

fn least_width(paint: &dyn Paint, panel: &Panel, subtitle: &[String], face: Face) -> i32 {
    if panel.selected.is_some() || panel.chart.is_some() {
        return MENU_WIDTH * face.size;
    }
    let least = match stepper::value(&panel.subtitle) {
        Some(_) => STEPPER_WIDTH * face.size,
        None => paint.units(if panel.rows.is_empty() { 6.5 } else { 11.0 }),
    };
    subtitle.iter().map(|line| paint.width(line, face)).fold(least, i32::max)
}

fn draw_subtitle(paint: &mut dyn Paint, area: Rect, text: &str, face: Face) {
    if let Some(value) = stepper::value(text) {
        let width = area.w.min(STEPPER_WIDTH * face.size);
        let area = rect(area.center().x - width / 2, area.y, width, area.h);
        stepper::draw(paint, area, value, (face, palette::ACCENT), [-1, 1].map(Pointer::Subtitle));
    } else {
        let face = paint.fitted(text, face, area.w);
        paint.text(area.center().into(), Align::Centre, text, face, palette::ACCENT);
    }
}
