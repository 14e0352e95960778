//! Menus, lists and the boxes that stand over a game.

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use tetris_app::view::Panel;
use tetris_core::Piece;

use super::theme::{Theme, frame, put, put_centred, width};
use crate::output::align;

const LOGO: [[&str; 3]; 6] = [
    ["▀▀█▀▀", "  █  ", "  ▀  "],
    ["█▀▀▀▀", "█▀▀▀ ", "▀▀▀▀▀"],
    ["▀▀█▀▀", "  █  ", "  ▀  "],
    ["█▀▀▀▄", "█▀▀█ ", "▀   ▀"],
    [" ▀█▀ ", "  █  ", " ▀▀▀ "],
    ["▄▀▀▀▀", " ▀▀▀▄", "▀▀▀▀ "],
];
const LOGO_COLOURS: [Piece; 6] = [Piece::Z, Piece::L, Piece::O, Piece::S, Piece::I, Piece::T];

/// Draws a panel centred on `middle`, in the `height` rows from `top`.
pub fn draw(buffer: &mut Buffer, middle: i32, top: i32, height: i32, panel: &Panel, theme: Theme) {
    let logo = if panel.is_title_screen { 4 } else { 0 };
    let heading = 1 + i32::from(!panel.subtitle.is_empty()) + i32::from(!panel.rows.is_empty());
    let rows: Vec<_> = panel.visible_rows((height - 2 - logo - heading).max(1) as usize).collect();
    let table = align(&panel.rows);
    // A label and its value stand at opposite edges, so one row's long value needs no room in another.
    let row_width = |(cells, line): (&Vec<String>, &String)| match &cells[..] {
        [label, value] => width(label) + 2 + width(value),
        _ => width(line),
    };
    let widest = panel.rows.iter().zip(&table).map(row_width).max().unwrap_or(0);
    let least = if panel.rows.is_empty() {
        14
    } else if panel.is_title_screen {
        42
    } else {
        26
    };
    let inner = widest.max(width(&panel.subtitle)).max(least) + 4;
    let inner = inner + inner % 2;

    let lines = heading + rows.len() as i32;
    let (left, mut y) = (middle - inner / 2 - 1, top + (height - lines - 2 - logo) / 2);
    if panel.is_title_screen {
        draw_logo(buffer, middle, y, theme);
        y += logo;
    }
    frame(buffer, left, y, (inner, lines), theme.quiet());
    put_centred(buffer, middle, y + 1, &panel.title, theme.accent());
    if !panel.subtitle.is_empty() {
        put_centred(buffer, middle, y + 2, &panel.subtitle, Style::new());
    }
    for (y, (index, cells)) in (y + 1 + heading..).zip(rows) {
        let text = match cells {
            [label, value] => format!(
                "{label}{}{value}",
                " ".repeat((inner - 4 - width(label) - width(value)).max(1) as usize)
            ),
            _ => table[index].clone(),
        };
        let (marker, style) = match index {
            _ if panel.selected == Some(index) => ('>', theme.accent()),
            0 if panel.has_header => (' ', theme.quiet()),
            _ => (' ', Style::new()),
        };
        put(buffer, left + 1, y, &format!("{marker} {text}"), style);
    }
}

fn draw_logo(buffer: &mut Buffer, middle: i32, top: i32, theme: Theme) {
    for (index, (letter, piece)) in (0..).zip(LOGO.iter().zip(LOGO_COLOURS)) {
        for (y, line) in (top..).zip(letter) {
            put(
                buffer,
                middle - 18 + 6 * index,
                y,
                line,
                Style::new().fg(theme.colour(piece.into())),
            );
        }
    }
}
