//! The keys that work now, as a list or as running text.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tetris_app::view::Hint;

use super::text::{blanks, cut, width};
use super::theme::Theme;

/// One hint a line, with the labels in a column where they fit.
pub fn list(hints: &[Hint], room: i32, theme: Theme) -> Vec<Line<'static>> {
    let column = hints.iter().map(|hint| width(&hint.keys_text())).max().unwrap_or(0).min(12);
    let line = |hint| Line::from(spans(hint, column, room, theme).to_vec());
    hints.iter().map(line).collect()
}

/// As many hints on each centred line as fit.
pub fn flow(hints: &[Hint], room: i32, theme: Theme) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for hint in hints {
        let spans = spans(hint, 0, room, theme);
        let needed = 2 + spans.iter().map(Span::width).sum::<usize>();
        match lines.last_mut().filter(|line| (line.width() + needed) as i32 <= room) {
            Some(line) => line.spans.extend([Span::raw("  ")].into_iter().chain(spans)),
            None => lines.push(Line::from(spans.to_vec()).centered()),
        }
    }
    lines
}

/// A hint that is too wide loses its last keys, and then the end of its label.
fn spans(hint: &Hint, column: i32, room: i32, theme: Theme) -> [Span<'static>; 2] {
    let room_for_keys = room - 1 - width(&hint.label);
    let first = |count: usize| hint.keys[..count].join(" ");
    let fitting = (2..=hint.keys.len()).rev().map(first).find(|keys| width(keys) <= room_for_keys);
    let keys = fitting.unwrap_or_else(|| first(1));
    let keys = format!("{keys}{} ", blanks(column.min(room_for_keys) - width(&keys)));
    let label = cut(&hint.label, room - width(&keys));
    [Span::styled(keys, Style::new().bold()), Span::styled(label, theme.quiet())]
}
