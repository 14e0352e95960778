//! What stands at the bottom: a replay's progress, the keys, and any notice.

use super::brush::flow;
use super::{Align, Brush, Face, Rect, rect};
use crate::view::{Hint, Notice, Pointer, View};

/// The least size of the hints' text, in pixels.
const SMALLEST: i32 = 7;

/// The height of a replay's bar, in units.
const BAR: f32 = 0.8;
/// The height of a review's graph, which stands on the bar.
const GRAPH: f32 = 1.6;

/// It is the same in play, in a pause and at the results, so that the boards stay still.
pub fn height(window: i32, unit: i32, view: &View) -> i32 {
    let bar = (unit as f32 * strip_height(view)) as i32;
    let keys = (window / 22).max(32);
    // A replay always has a footnote under its keys.
    keys + view.progress.map_or(0, |_| keys / 3) + bar
}

fn strip_height(view: &View) -> f32 {
    view.progress.map_or(0.0, |_| BAR) + view.losses.as_ref().map_or(0.0, |_| GRAPH)
}

/// `margin` is the width at the left of the first well, if there is one.
pub fn draw(brush: &mut Brush, area: Rect, view: &View, margin: Option<i32>) {
    brush.fill(area, brush.theme.card);
    brush.fill(area.row(area.y), brush.theme.card_edge);
    let mut keys = area.centred(area.w - brush.unit / 2, area.h - 2);
    if let Some(progress) = view.progress {
        let strip = Rect {
            h: brush.units(strip_height(view)),
            ..keys.centred(keys.w - brush.unit, keys.h)
        };
        draw_losses(brush, Rect { h: strip.h - brush.units(BAR / 2.0), ..strip }, view);
        draw_bar(brush, strip, progress);
        keys = rect(keys.x, strip.bottom(), keys.w, keys.h - strip.h);
    }
    draw_hints(brush, keys, view);
    let Some(notice) = &view.notice else { return };
    let (gap, widest) = (brush.units(0.3), keys.w.min(brush.units(30.0)));
    let above = Rect { y: area.y - gap, h: 0, ..keys };
    // In play a notice covers no cell and no hint: it stands beside the well, unless the footer is empty.
    match margin.filter(|_| view.panel.is_none()) {
        None => draw_notice(brush, above.centred(widest, 0), notice),
        Some(_) if view.hints.is_empty() => draw_notice(brush, keys, notice),
        Some(margin) => {
            let w = (margin - 2 * gap).min(widest);
            draw_notice(brush, Rect { x: margin - gap - w, w, ..above }, notice)
        }
    }
}

fn draw_losses(brush: &mut Brush, area: Rect, view: &View) {
    let Some(losses) = &view.losses else { return };
    let width = (area.w / (2 * losses.len() as i32).max(200)).max(2);
    for (column, loss) in (0..).zip(view.loss_columns((area.w / width).max(0) as usize)) {
        let Some(loss) = loss else { continue };
        let height = (loss.height * (area.h - brush.units(0.15)) as f32) as i32;
        let colour = if loss.is_mistake { brush.theme.alarm } else { brush.theme.quiet };
        brush.fill(rect(area.x + column * width, area.bottom() - height, width, height), colour);
    }
}

fn draw_bar(brush: &mut Brush, strip: Rect, progress: f32) {
    let is_lit = brush.target(strip, Pointer::Seek(0));
    let strip = Rect { y: strip.bottom() - brush.units(BAR), h: brush.units(BAR), ..strip };
    let bar = strip.centred(strip.w, brush.units(if is_lit { 0.3 } else { 0.2 }));
    let played = rect(bar.x, bar.y, (bar.w as f32 * progress) as i32, bar.h);
    brush.fill(bar, brush.theme.raised);
    brush.fill(played, brush.theme.accent);
    let knob = Rect::around((played.right(), bar.centre().1), brush.units(0.25), brush.units(0.55));
    brush.fill(knob, brush.theme.text);
}

/// The text shrinks until every hint, and the footnote, is in the window.
fn draw_hints(brush: &mut Brush, area: Rect, view: &View) {
    let middle = area.centre().0;
    let mut face = brush.face(0.56, false);
    let (lines, step, top) = loop {
        let lines = share(brush, &view.hints, face, area.w);
        let count = (lines.len() + usize::from(view.footnote.is_some())).max(1) as i32;
        let step = (area.h / count).min(face.size * 11 / 6);
        if step >= face.size * 6 / 5 || face.size <= SMALLEST {
            break (lines, step, area.y + (area.h - count * step) / 2);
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
        brush.label((middle, y + step / 2), area.w, footnote, face, brush.theme.quiet);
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
        true => (brush.theme.accent, brush.theme.well, brush.theme.text),
        false => (brush.theme.raised, brush.theme.text, brush.theme.quiet),
    };
    if is_lit {
        brush.fill(rect(key.x, key.y, place.w - face.size * 2 / 3, key.h), brush.theme.raised);
    }
    brush.fill(key, key_colour);
    let bold = Face { bold: true, ..face };
    brush.text((key.centre().0, y), Align::Centre, &hint.keys_text(), bold, keys_colour);
    brush.text((key.right() + face.size / 3, y), Align::Left, &hint.label, face, label_colour);
}

/// It ends where `area` does, and grows upwards if it needs more height.
fn draw_notice(brush: &mut Brush, area: Rect, notice: &Notice) {
    let size = if area.w < brush.units(10.0) { 0.5 } else { 0.62 };
    let (face, pad, middle) = (brush.face(size, false), brush.units(0.25), area.centre().0);
    let (room, step) = ((area.w - 4 * pad).max(1), face.size * 5 / 4);
    let lines = brush.wrap(&notice.text, face, room);
    let inner = lines.iter().map(|line| brush.width(line, face)).fold(0, i32::max).min(room);
    let height = lines.len() as i32 * step + pad;
    let top = area.bottom() - height - ((area.h - height) / 2).max(0);
    let card = rect(middle - inner / 2 - 2 * pad, top, inner + 4 * pad, height);
    brush.card(card, if notice.is_error { brush.theme.alarm } else { brush.theme.accent });
    for (index, line) in (0..).zip(&lines) {
        let at = (middle, card.y + (pad + step) / 2 + index * step);
        brush.label(at, room, line, face, brush.theme.text);
    }
}
