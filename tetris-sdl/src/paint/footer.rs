//! What stands at the bottom: a replay's progress, the keys, and any notice.

use tetris_app::view::{Hint, Notice, View};

use super::brush::{Align, Paint, rect};
use super::palette;

pub fn draw(paint: &mut dyn Paint, middle: i32, top: i32, width: i32, view: &View) {
    let mut y = top + paint.units(0.85);
    if let Some(progress) = view.progress {
        // Above the boards, where the footer's keys leave it room.
        let bar = rect(
            middle - paint.units(10.2),
            top - paint.units(22.6),
            paint.units(20.4),
            paint.units(0.16),
        );
        paint.fill(bar, palette::RAISED);
        paint.fill(rect(bar.x, bar.y, (bar.w as f32 * progress) as i32, bar.h), palette::ACCENT);
    }
    let lines = flow(&view.hints, width, |hint| hint_width(paint, hint));
    // Hints that need two lines are shared evenly, so that the second line is not nearly empty.
    let total: i32 = view.hints.iter().map(|hint| hint_width(paint, hint)).sum();
    let even =
        flow(&view.hints, width.min(total / 2 + paint.units(4.0)), |hint| hint_width(paint, hint));
    for line in if lines.len() == 2 && even.len() == 2 { even } else { lines } {
        let mut x = middle
            - (line.iter().map(|hint| hint_width(paint, hint)).sum::<i32>() - paint.units(0.7)) / 2;
        for hint in line {
            draw_hint(paint, x, y, hint);
            x += hint_width(paint, hint);
        }
        y += paint.units(1.1);
    }
    if let Some(footnote) = &view.footnote {
        paint.text((middle, y), Align::Centre, footnote, paint.face(0.6, false), palette::QUIET);
    }
    if let Some(notice) = &view.notice {
        let width = width.min(paint.units(30.0));
        draw_notice(paint, middle, top, width, notice);
    }
}

/// Splits items into lines no wider than `room`.
fn flow<T>(mut items: &[T], room: i32, width: impl Fn(&T) -> i32) -> Vec<&[T]> {
    let mut lines = Vec::new();
    while !items.is_empty() {
        let mut used = 0;
        let fitting = items.iter().take_while(|item| {
            used += width(item);
            used <= room
        });
        let line;
        (line, items) = items.split_at(fitting.count().max(1));
        lines.push(line);
    }
    lines
}

fn key_width(paint: &dyn Paint, hint: &Hint) -> i32 {
    paint.width(&hint.keys, paint.face(0.58, true)) + paint.units(0.45)
}

fn hint_width(paint: &dyn Paint, hint: &Hint) -> i32 {
    key_width(paint, hint) + paint.width(&hint.label, paint.face(0.6, false)) + paint.units(0.9)
}

fn draw_hint(paint: &mut dyn Paint, x: i32, y: i32, hint: &Hint) {
    let key = rect(x, y - paint.units(0.42), key_width(paint, hint), paint.units(0.84));
    paint.fill(key, palette::RAISED);
    paint.text(
        (key.center().x, y),
        Align::Centre,
        &hint.keys,
        paint.face(0.58, true),
        palette::TEXT,
    );
    paint.text(
        (key.right() + paint.units(0.2), y),
        Align::Left,
        &hint.label,
        paint.face(0.6, false),
        palette::QUIET,
    );
}

fn draw_notice(paint: &mut dyn Paint, middle: i32, bottom: i32, width: i32, notice: &Notice) {
    let (face, step, pad) = (paint.face(0.7, false), paint.units(0.95), paint.units(0.45));
    let words: Vec<_> = notice.text.split_inclusive([' ', '/', '\\']).collect();
    let lines: Vec<_> = flow(&words, width - 2 * pad, |word| paint.width(word, face))
        .iter()
        .map(|line| line.concat())
        .collect();
    let inner = lines.iter().map(|line| paint.width(line, face)).max().unwrap_or(0);
    let height = lines.len() as i32 * step + pad;
    let card = rect(middle - inner / 2 - pad, bottom - height, inner + 2 * pad, height);
    paint.card(card, if notice.is_error { palette::ALARM } else { palette::ACCENT });
    for (index, line) in (0..).zip(&lines) {
        paint.text(
            (middle, card.y + (pad + step) / 2 + index * step),
            Align::Centre,
            line,
            face,
            palette::TEXT,
        );
    }
}
