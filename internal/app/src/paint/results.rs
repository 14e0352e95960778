//! A player's results, which stand beside that player's well.

use super::{Align, Brush, GAME_OVER, Rect, rect};
use crate::view::{Panel, PanelKind, RowKind, Tone};

/// The card hangs from the top of `inside`, and has as many rows as fit.
pub fn draw(brush: &mut Brush, inside: Rect, panel: &Panel) {
    let pad = brush.units(0.35);
    let (middle, width) = (inside.centre().0, inside.w - 2 * pad);
    let is_lost = panel.kind == PanelKind::Lost;
    let block = (width / GAME_OVER.columns()).clamp(1, brush.units(0.5));
    let subtitle_face = brush.face(if is_lost { 0.95 } else { 0.7 }, is_lost);
    let subtitle = brush.wrap(&panel.subtitle, subtitle_face, width);
    let face = brush.face(0.66, false);

    // The heights of the parts. The selected row takes two lines, so that a long name has the whole width.
    let title =
        if is_lost { GAME_OVER.rows() * block + brush.units(0.6) } else { brush.units(2.1) };
    let badge = if panel.badge.is_some() { brush.units(1.5) } else { 0 };
    let (line, step) = (subtitle_face.size * 6 / 5, brush.units(0.86).max(face.size + 1));
    let field = panel.selected.and_then(|index| panel.rows.get(index));
    let heading = title + badge + subtitle.len() as i32 * line + 2 * pad;
    let fixed = heading + pad + if field.is_some() { 2 * step + 2 * pad } else { 0 };
    let rows = panel.rows.iter().enumerate().filter(|&(index, _)| Some(index) != panel.selected);
    let rows: Vec<_> = rows.take(((inside.h - fixed) / step).max(0) as usize).collect();

    let card = Rect { h: fixed + rows.len() as i32 * step, ..inside };
    brush.card(card, if panel.badge.is_some() { brush.theme.best } else { brush.theme.edge });
    brush.canvas.clip(Some(card));
    let y = card.y + pad;
    if is_lost {
        GAME_OVER.draw(brush, middle, y + brush.units(0.15), block);
    } else {
        let colour = if panel.badge.is_some() { brush.theme.best } else { brush.theme.text };
        brush.label((middle, y + title / 2), width, &panel.title, brush.face(2.0, true), colour);
    }
    if let Some(badge) = &panel.badge {
        let ribbon = rect(middle - width / 2, y + title, width, brush.units(1.2));
        brush.fill(ribbon, brush.theme.best);
        let (room, face) = (width - brush.units(0.3), brush.face(0.85, true));
        brush.label(ribbon.centre(), room, &format!("★ {badge} ★"), face, brush.theme.well);
    }
    for (index, text) in (0..).zip(&subtitle) {
        let at = (middle, y + title + badge + index * line + line / 2);
        let colour = if is_lost { brush.theme.text } else { brush.theme.accent };
        brush.label(at, width, text, subtitle_face, colour);
    }
    if let Some(field) = field {
        let area = Rect { y: card.y + heading, h: 2 * step + pad, ..card };
        brush.highlight(area);
        brush.text(
            (middle, area.y + area.h / 4),
            Align::Centre,
            field.label(),
            face,
            brush.theme.accent,
        );
        let (at, room) = ((middle, area.y + area.h * 7 / 10), area.w - 4 * brush.units(0.16));
        brush.label(at, room, field.value(), brush.face(0.85, false), brush.theme.text);
    }
    for (index, (_, row)) in (0..).zip(rows) {
        let area = rect(card.x + pad, card.y + fixed - pad + index * step, width, step);
        let tone = if let RowKind::Split(tone) = row.kind { tone } else { Tone::Plain };
        brush.pair(area, (row.label(), face), (row.value(), face), brush.tone_colour(tone));
    }
    brush.canvas.clip(None);
}
