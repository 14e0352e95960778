//! The seconds until play begins, in a well.

use ratatui::text::Line;
use tetris_app::paint::Rect;

use super::canvas::Canvas;

const DIGITS: [[&str; 3]; 10] = [
    ["█▀▀█", "█  █", "▀▀▀▀"],
    [" ▀█ ", "  █ ", " ▀▀▀"],
    ["▀▀▀█", "█▀▀▀", "▀▀▀▀"],
    ["▀▀▀█", " ▀▀█", "▀▀▀▀"],
    ["█  █", "▀▀▀█", "   ▀"],
    ["█▀▀▀", "▀▀▀█", "▀▀▀▀"],
    ["█▀▀▀", "█▀▀█", "▀▀▀▀"],
    ["▀▀▀█", "   █", "   ▀"],
    ["█▀▀█", "█▀▀█", "▀▀▀▀"],
    ["█▀▀█", "▀▀▀█", "▀▀▀▀"],
];
/// A smaller well has a digit of ordinary size, since a large one would hide too much of it.
const LEAST_FOR_LARGE: i32 = 12;

/// It stands a third of the way down: under a new piece, and above most stacks.
pub fn draw(canvas: &mut Canvas, well: Rect, seconds: u32) {
    let (inside, style) = (well.inset(1), canvas.theme.accent());
    let lines = if inside.w.min(inside.h) >= LEAST_FOR_LARGE {
        let line = |row: usize| {
            let glyph = |digit: u8| DIGITS[usize::from(digit - b'0')][row];
            let glyphs: Vec<_> = seconds.to_string().bytes().map(glyph).collect();
            Line::styled(format!("  {}  ", glyphs.join(" ")), style).centered()
        };
        (0..3).map(line).collect()
    } else {
        vec![Line::styled(format!(" {seconds} "), style.reversed()).centered()]
    };
    canvas.put_lines(Rect { y: inside.y + inside.h / 3, h: 3, ..inside }, &lines);
}
