//! A player's results, in that player's well.

use sdl2::rect::Rect;
use tetris_app::view::{Panel, PanelKind};

use super::brush::{Align, Face, Paint, rect};
use super::lettering::GAME_OVER;
use super::palette;
use super::wrapping::wrap;

/// What stands above the rows.
struct Heading<'a> {
    panel: &'a Panel,
    /// The width for text.
    room: i32,
    /// The heights of the title and the badge.
    title: i32,
    badge: i32,
    subtitle: Vec<String>,
    subtitle_face: Face,
}

/// Draws nothing outside `room`. The card hangs from the top, so the foot of the stack may show.
pub fn draw(paint: &mut dyn Paint, room: Rect, panel: &Panel) {
    let (margin, pad) = (paint.units(0.25), paint.units(0.35));
    let (width, most) = (room.w - 2 * margin, room.h - 2 * margin);
    let heading = Heading::new(paint, panel, width - 2 * pad);
    let face = paint.face(0.66, false);
    let step = paint.units(0.86).max(face.size + 1);

    // The selected row takes two lines, so that a long name has the whole width.
    let field = panel.selected.and_then(|index| panel.rows.get(index));
    let fixed = heading.height() + 3 * pad + if field.is_some() { 2 * step + 2 * pad } else { 0 };
    let rows = panel.rows.iter().enumerate().filter(|&(index, _)| Some(index) != panel.selected);
    let rows: Vec<_> = rows.take(((most - fixed) / step).max(0) as usize).collect();

    let card = rect(room.x + margin, room.y + margin, width, fixed + rows.len() as i32 * step);
    paint.clip(Some(room));
    paint.card(card, if panel.badge.is_some() { palette::GOLD } else { palette::EDGE });
    heading.draw(paint, card.center().x, card.y + pad);
    let mut y = card.y + heading.height() + 2 * pad;
    if let Some(field) = field {
        draw_field(paint, rect(card.x, y, card.w, 2 * step + pad), field, face);
        y += 2 * step + 2 * pad;
    }
    for (_, row) in rows {
        let [label, value] = cells(row);
        let area = rect(card.x + pad, y, card.w - 2 * pad, step);
        paint.pair(area, (label, face), (value, face), palette::TEXT);
        y += step;
    }
    paint.clip(None);
}

fn cells(row: &[String]) -> [&str; 2] {
    [0, 1].map(|column| row.get(column).map_or("", String::as_str))
}

fn draw_field(paint: &mut dyn Paint, area: Rect, row: &[String], face: Face) {
    let ([label, value], middle, bar) = (cells(row), area.center().x, paint.units(0.16));
    paint.fill(area, palette::RAISED);
    paint.fill(rect(area.x, area.y, bar, area.h), palette::ACCENT);
    paint.text((middle, area.y + area.h / 4), Align::Centre, label, face, palette::ACCENT);
    let face = paint.fitted(value, paint.face(0.85, false), area.w - 4 * bar);
    paint.text((middle, area.y + area.h * 7 / 10), Align::Centre, value, face, palette::TEXT);
}

impl<'a> Heading<'a> {
    fn new(paint: &dyn Paint, panel: &'a Panel, room: i32) -> Self {
        let is_lost = panel.kind == PanelKind::Lost;
        let subtitle_face = paint.face(if is_lost { 0.95 } else { 0.7 }, is_lost);
        Self {
            panel,
            room,
            title: match is_lost {
                true => GAME_OVER.rows() * block(paint, room) + paint.units(0.6),
                false => paint.units(2.1),
            },
            badge: if panel.badge.is_some() { paint.units(1.5) } else { 0 },
            subtitle: wrap(paint, &panel.subtitle, subtitle_face, room),
            subtitle_face,
        }
    }

    fn line(&self) -> i32 {
        self.subtitle_face.size * 6 / 5
    }

    fn height(&self) -> i32 {
        self.title + self.badge + self.subtitle.len() as i32 * self.line()
    }

    fn draw(&self, paint: &mut dyn Paint, middle: i32, mut y: i32) {
        let (panel, is_lost) = (self.panel, self.panel.kind == PanelKind::Lost);
        if is_lost {
            let (top, cell) = (y + paint.units(0.15), block(paint, self.room));
            GAME_OVER.draw(paint, middle, top, cell);
        } else {
            let face = paint.fitted(&panel.title, paint.face(2.0, true), self.room);
            let colour = if panel.badge.is_some() { palette::GOLD } else { palette::TEXT };
            paint.text((middle, y + self.title / 2), Align::Centre, &panel.title, face, colour);
        }
        y += self.title;
        if let Some(badge) = &panel.badge {
            let text = format!("★ {badge} ★");
            let face = paint.fitted(&text, paint.face(0.85, true), self.room - paint.units(0.3));
            let ribbon = rect(middle - self.room / 2, y, self.room, paint.units(1.2));
            paint.fill(ribbon, palette::GOLD);
            paint.text(ribbon.center().into(), Align::Centre, &text, face, palette::WELL);
        }
        y += self.badge;
        for text in &self.subtitle {
            let face = paint.fitted(text, self.subtitle_face, self.room);
            let colour = if is_lost { palette::TEXT } else { palette::ACCENT };
            paint.text((middle, y + self.line() / 2), Align::Centre, text, face, colour);
            y += self.line();
        }
    }
}

/// The side of a block of GAME OVER.
fn block(paint: &dyn Paint, room: i32) -> i32 {
    (room / GAME_OVER.columns()).clamp(1, paint.units(0.5))
}
