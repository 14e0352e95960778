//! Menus, lists and the boxes that stand over a game.

use tetris_app::view::Panel;
use tetris_core::Piece;

use super::brush::{Align, Paint, rect};
use super::palette;
use super::sprites::Sprite;

/// Each letter is the piece that it is built of.
const LOGO: [&str; 5] = [
    "ZZZ LLL OOO SS  III TTT",
    " Z  L    O  S S  I  T  ",
    " Z  LL   O  SS   I  TTT",
    " Z  L    O  S S  I    T",
    " Z  LLL  O  S S III TTT",
];

/// Draws a panel centred on `middle`, in the `height` pixels from `top`.
pub fn draw(paint: &mut dyn Paint, middle: i32, top: i32, height: i32, panel: &Panel) {
    // The title menu is set closer, so that all of its rows fit under the logo.
    let step = paint.units(if panel.is_title_screen { 1.08 } else { 1.2 });
    let (pad, face) = (paint.units(0.9), paint.face(0.78, false));
    let logo = if panel.is_title_screen { paint.units(5.6) } else { 0 };
    let title = if panel.is_title_screen { 0 } else { paint.units(1.7) };
    let heading = title
        + if panel.subtitle.is_empty() { 0 } else { step }
        + if panel.rows.is_empty() { 0 } else { paint.units(0.4) };
    let rows: Vec<_> =
        panel.visible_rows(((height - logo - heading - 2 * pad) / step).max(1) as usize).collect();

    let columns = panel.rows.first().map_or(0, Vec::len);
    let widest = |column: usize| {
        panel
            .rows
            .iter()
            .filter_map(|row| row.get(column))
            .map(|cell| paint.width(cell, face))
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..columns).map(widest).collect();
    let least = paint.units(if panel.is_title_screen {
        15.0
    } else if columns > 0 {
        11.0
    } else {
        6.5
    });
    let table = widths.iter().sum::<i32>() + (columns as i32 - 1) * pad;
    let title_face = paint.face(1.4, true);
    let headings = paint.width(&panel.title, title_face).max(paint.width(&panel.subtitle, face));
    let inner = table.max(headings).max(least);

    let card_height = heading + rows.len() as i32 * step + pad * 3 / 2;
    let card = rect(
        middle - inner / 2 - pad,
        top + (height - card_height + logo) / 2,
        inner + 2 * pad,
        card_height,
    );
    if panel.is_title_screen {
        draw_logo(paint, middle, card.y - logo);
    }
    paint.card(card, palette::EDGE);
    let mut y = card.y + pad * 3 / 4;
    if title > 0 {
        paint.text(
            (middle, y + title * 2 / 5),
            Align::Centre,
            &panel.title,
            title_face,
            palette::TEXT,
        );
    }
    paint.text(
        (middle, y + title + step / 2),
        Align::Centre,
        &panel.subtitle,
        face,
        palette::ACCENT,
    );
    y += heading;

    for (index, cells) in rows {
        if panel.selected == Some(index) {
            paint.fill(rect(card.x, y, card.w, step), palette::RAISED);
            paint.fill(rect(card.x, y, paint.units(0.16), step), palette::ACCENT);
        }
        // The spare width goes after the last column that stands at the left.
        let last_left = if columns > 2 { 1 } else { 0 };
        let mut x = card.x + pad;
        for (column, (cell, width)) in cells.iter().zip(&widths).enumerate() {
            let colour = match panel.selected {
                Some(selected) if selected == index => palette::TEXT,
                _ if panel.has_header && index == 0 => palette::ACCENT,
                _ if columns == 2 && column == 1 => palette::TEXT,
                _ => palette::QUIET,
            };
            let (at, align) = match column {
                _ if columns == 1 => (middle, Align::Centre),
                _ if column <= last_left => (x, Align::Left),
                _ => (x + width + inner - table, Align::Right),
            };
            paint.text((at, y + step / 2), align, cell, face, colour);
            x += width + pad;
        }
        y += step;
    }
}

fn draw_logo(paint: &mut dyn Paint, middle: i32, top: i32) {
    let cell = paint.units(0.9);
    for (y, line) in (0..).zip(LOGO) {
        for (x, piece) in
            (0..).zip(line.chars()).filter_map(|(x, letter)| Some((x, Piece::from_letter(letter)?)))
        {
            paint.sprite(
                Sprite::Block(piece.into()),
                rect(middle - line.len() as i32 * cell / 2 + x * cell, top + y * cell, cell, cell),
            );
        }
    }
}
