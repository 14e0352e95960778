//! Recent results as bars, with a scale at the left and the best marked below.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tetris_app::view::Chart;

use super::text::{blanks, centred, width, wrap};
use super::theme::Theme;

/// Room for fifty bars and their scale.
pub const WIDTH: i32 = 62;
/// The rows of bars that it can do with, and that it would like.
pub const LEAST_BARS: i32 = 2;
pub const MOST_BARS: i32 = 6;

pub const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

/// A blank row, the caption, `rows` of bars and the mark. If not every bar fits, the oldest are left out.
pub fn lines(chart: &Chart, room: i32, rows: i32, theme: Theme) -> Vec<Line<'static>> {
    let scale = width(&chart.top).max(width(&chart.bottom));
    let room_for_bars = (room - scale - 2).max(1) as usize;
    let first = chart.heights.len().saturating_sub(room_for_bars);
    let step = (room_for_bars / chart.heights.len().max(1)).clamp(1, 3);

    let mut lines = vec![Line::default()];
    lines.extend(centred(wrap(&chart.caption, room), theme.quiet()));
    for row in (0..rows).rev() {
        let (label, axis) = match row {
            0 => (chart.bottom.as_str(), '┤'),
            _ if row == rows - 1 => (chart.top.as_str(), '┤'),
            _ => ("", '│'),
        };
        let axis = format!("{}{label} {axis}", blanks(scale - width(label)));
        let mut line = Line::from(Span::styled(axis, theme.quiet()));
        for (index, height) in chart.heights.iter().enumerate().skip(first) {
            // The lowest result still has a bar.
            let eighths = 1 + (height.clamp(0.0, 1.0) * (8 * rows - 1) as f32).round() as i32;
            let bar = EIGHTHS[(eighths - 8 * row).clamp(0, 8) as usize].repeat((step - 1).max(1));
            let style = if index == chart.best { theme.accent() } else { Style::new() };
            line.push_span(Span::styled(format!("{bar:step$}"), style));
        }
        lines.push(line);
    }
    let mark = match chart.best.checked_sub(first).map(|bar| scale + 2 + (bar * step) as i32) {
        Some(x) if x + width("▲ best") <= room => format!("{}▲ best", blanks(x)),
        Some(x) if x >= width("best ") => format!("{}best ▲", blanks(x - width("best "))),
        Some(x) => format!("{}▲", blanks(x)),
        None => "‹ best is earlier".into(),
    };
    lines.push(Line::styled(mark, theme.accent()));
    lines
}
