//! What stands at the bottom: a replay's progress, the keys, and any notice.

use super::brush::flow;
use super::{Align, Brush, Face, Rect, palette, rect};
use crate::view::{Hint, Notice, Pointer, View};

/// The least size of the hints' text, in pixels.
const SMALLEST: i32 = 7;

pub fn draw(brush: &mut Brush, area: Rect, view: &View) {
    let middle = area.centre().0;
    if let Some(progress) = view.progress {
        // Above the boards, where the footer's keys leave it room.
        let (x, y) = (middle - brush.units(10.2), area.y - brush.units(22.6));
        let bar = rect(x, y, brush.units(20.4), brush.units(0.16));
        brush.fill(bar, palette::RAISED);
        brush.fill(rect(bar.x, bar.y, (bar.w as f32 * progress) as i32, bar.h), palette::ACCENT);
    }
    draw_hints(brush, area, view);
    if let Some(notice) = &view.notice {
        let width = area.w.min(brush.units(30.0));
        draw_notice(brush, middle, area.y, width, notice);
    }
}

/// The text shrinks until every hint, and the footnote, is in the window.
fn draw_hints(brush: &mut Brush, area: Rect, view: &View) {
    let (middle, top) = (area.centre().0, area.y + brush.units(0.25));
    let mut face = brush.face(0.6, false);
    let (lines, step) = loop {
        let lines = share(brush, &view.hints, face, area.w);
        let count = (lines.len() + usize::from(view.footnote.is_some())).max(1) as i32;
        let step = ((area.bottom() - top) / count).min(face.size * 11 / 6);
        if step >= face.size * 13 / 10 || face.size <= SMALLEST {
            break (lines, step);
        }
        face.size -= 1;
    };
    let (mut index, mut y) = (0, top);
    for line in lines {
        let mut x = middle - line.iter().map(|hint| hint_width(brush, hint, face)).sum::<i32>() / 2;
        for hint in line {
            let place = rect(x, y, hint_width(brush, hint, face), step);
            let is_lit = hint.is_button && brush.target(place, Pointer::Hint(index));
            draw_hint(brush, place, hint, face, is_lit);
            (index, x) = (index + 1, place.right());
        }
        y += step;
    }
    if let Some(footnote) = &view.footnote {
        brush.label((middle, y + step / 2), area.w, footnote, face, palette::QUIET);
    }
}

/// Hints that need two lines are shared evenly, so that the second line is not nearly empty.
fn share<'a>(brush: &Brush, hints: &'a [Hint], face: Face, room: i32) -> Vec<&'a [Hint]> {
    let width = |hint: &Hint| hint_width(brush, hint, face);
    let lines = flow(hints, room, width);
    let half = hints.iter().map(width).sum::<i32>() / 2;
    let even = flow(hints, room.min(half + 7 * face.size), width);
    if lines.len() == 2 && even.len() == 2 { even } else { lines }
}

fn key_width(brush: &Brush, hint: &Hint, face: Face) -> i32 {
    brush.width(&hint.keys_text(), Face { bold: true, ..face }) + face.size * 2 / 3
}

/// With a margin at each side.
fn hint_width(brush: &Brush, hint: &Hint, face: Face) -> i32 {
    key_width(brush, hint, face) + brush.width(&hint.label, face) + face.size * 4 / 3
}

fn draw_hint(brush: &mut Brush, place: Rect, hint: &Hint, face: Face, is_lit: bool) {
    let (y, height) = (place.centre().1, (face.size * 7 / 5).min(place.h - 1));
    let key = rect(place.x + face.size / 2, y - height / 2, key_width(brush, hint, face), height);
    let (key_colour, keys_colour, label_colour) = match is_lit {
        true => (palette::ACCENT, palette::WELL, palette::TEXT),
        false => (palette::RAISED, palette::TEXT, palette::QUIET),
    };
    if is_lit {
        brush.fill(rect(key.x, key.y, place.w - face.size * 2 / 3, key.h), palette::EDGE);
    }
    brush.fill(key, key_colour);
    let bold = Face { bold: true, ..face };
    brush.text((key.centre().0, y), Align::Centre, &hint.keys_text(), bold, keys_colour);
    brush.text((key.right() + face.size / 3, y), Align::Left, &hint.label, face, label_colour);
}

fn draw_notice(brush: &mut Brush, middle: i32, bottom: i32, width: i32, notice: &Notice) {
    let (face, pad) = (brush.face(0.7, false), brush.units(0.45));
    let (lines, step) = (brush.wrap(&notice.text, face, width - 2 * pad), face.size * 4 / 3);
    // It is wide enough to hide a well's caption whole.
    let inner = lines.iter().map(|line| brush.width(line, face)).fold(14 * face.size, i32::max);
    let height = lines.len() as i32 * step + pad;
    let card = rect(middle - inner / 2 - pad, bottom - height, inner + 2 * pad, height);
    brush.card(card, if notice.is_error { palette::ALARM } else { palette::ACCENT });
    for (index, line) in (0..).zip(&lines) {
        let at = (middle, card.y + (pad + step) / 2 + index * step);
        brush.text(at, Align::Centre, line, face, palette::TEXT);
    }
}
