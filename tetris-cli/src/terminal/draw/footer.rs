//! The rows at the bottom: hints, a replay's progress, the footnote and notices.

use ratatui::text::{Line, Span};
use tetris_app::paint::Rect;
use tetris_app::view::{Loss, Notice, View};

use super::canvas::Canvas;
use super::chart::EIGHTHS;
use super::text::{centred, width, wrap, wrap_within};
use super::theme::Theme;

const BAR: i32 = 60;

/// `lines` has the hints. The progress bar and then the footnote have any rows that they leave.
pub fn draw(canvas: &mut Canvas, area: Rect, mut lines: Vec<Line>, view: &View) {
    let theme = canvas.theme;
    lines.extend(bar(view, BAR.min(area.w), theme).map(Line::centered));
    lines.truncate(area.h as usize);
    if let Some(footnote) = &view.footnote {
        let (spare, whole) = (area.h - lines.len() as i32, wrap(footnote, area.w));
        if whole.len() as i32 <= spare {
            lines.extend(centred(whole, theme.quiet()));
        } else if spare > 0 {
            let start = whole_or_first_clause(footnote, area.w);
            lines.push(Line::styled(start.to_owned(), theme.quiet()).centered());
        } else if let Some(last) = lines.last_mut() {
            let start = whole_or_first_clause(footnote, area.w - last.width() as i32 - 3);
            last.spans.extend(
                (!start.is_empty()).then(|| Span::styled(format!("   {start}"), theme.quiet())),
            );
        }
    }
    canvas.put_lines(area, &lines);
}

/// A replay's progress. In a review it is the graph of losses, with the present place reversed.
pub fn bar(view: &View, length: i32, theme: Theme) -> Option<Line<'static>> {
    let length = length.max(0) as usize;
    let done = ((view.progress? * length as f32) as usize).min(length);
    if view.losses.is_none() {
        return Some(Line::styled("━".repeat(done) + &"╌".repeat(length - done), theme.accent()));
    }
    let column = |(index, loss): (usize, Option<Loss>)| {
        let eighths = loss.map_or(1, |loss| 1 + (loss.height * 7.0).round() as usize);
        let style =
            if loss.is_some_and(|loss| loss.is_mistake) { theme.alarm() } else { theme.quiet() };
        let is_here = index == done.min(length - 1);
        Span::styled(
            EIGHTHS[eighths.min(8)],
            if is_here { theme.accent().reversed() } else { style },
        )
    };
    Some(view.loss_columns(length).into_iter().enumerate().map(column).collect())
}

/// It ends on the footer's last row. If it is long it goes on below the footer, and then above it.
pub fn draw_notice(canvas: &mut Canvas, footer: Rect, notice: &Notice) {
    let screen = canvas.area();
    let style = if notice.is_error { canvas.theme.alarm() } else { canvas.theme.accent() };
    let lines = centred(wrap_within(&notice.text, footer.w, screen.h), style);
    let height = lines.len() as i32;
    let y = (footer.bottom() - height).max(footer.y).min(screen.h - height);
    let area = Rect { y, h: height, ..footer };
    canvas.clear(area);
    canvas.put_lines(area, &lines);
}

/// The text if it fits, or else what stands before its first comma, or else nothing.
fn whole_or_first_clause(text: &str, room: i32) -> &str {
    let clause = text.split(", ").next().unwrap_or(text);
    [text, clause].into_iter().find(|start| width(start) <= room).unwrap_or("")
}
