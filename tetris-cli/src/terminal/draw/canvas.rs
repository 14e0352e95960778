//! Writing that is clipped to the screen. A [`Rect`] here counts characters.

use ratatui::buffer::Buffer;
use ratatui::layout::Alignment;
use ratatui::style::Style;
use ratatui::text::Line;

use tetris_app::paint::Rect;

use super::text::width;
use super::theme::Theme;

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub theme: Theme,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: Theme) -> Self {
        Self { buffer, theme }
    }

    pub fn area(&self) -> Rect {
        let area = self.buffer.area;
        Rect { x: 0, y: 0, w: area.width.into(), h: area.height.into() }
    }

    /// Writes as much of `text` as fits on the screen, in place of what was there.
    pub fn put(&mut self, x: i32, y: i32, text: &str, style: Style) {
        self.put_within(x, y, i32::MAX, text, style);
    }

    /// Writes as many lines as fit, from the top of the area, each aligned as it asks.
    pub fn put_lines(&mut self, area: Rect, lines: &[Line]) {
        for (y, line) in (area.y..area.bottom()).zip(lines) {
            let spare = (area.w - line.width() as i32).max(0);
            let mut x = match line.alignment {
                Some(Alignment::Center) => area.x + spare / 2,
                Some(Alignment::Right) => area.x + spare,
                _ => area.x,
            };
            for span in &line.spans {
                let style = line.style.patch(span.style);
                self.put_within(x, y, area.right() - x, &span.content, style);
                x += width(&span.content);
            }
        }
    }

    pub fn clear(&mut self, area: Rect) {
        let blanks = " ".repeat(area.w.max(0) as usize);
        (area.y..area.bottom()).for_each(|y| self.put(area.x, y, &blanks, Style::new()));
    }

    /// A box around the area's edge, with blanks inside.
    pub fn frame(&mut self, area: Rect, style: Style) {
        self.rule(area.row(area.y), ['┌', '─', '┐'], style);
        for y in area.y + 1..area.bottom() - 1 {
            self.rule(area.row(y), ['│', ' ', '│'], style);
        }
        self.rule(area.row(area.bottom() - 1), ['└', '─', '┘'], style);
    }

    /// Fills a row with one character, between two others at its ends.
    pub fn rule(&mut self, row: Rect, [left, fill, right]: [char; 3], style: Style) {
        let fill = fill.to_string().repeat((row.w - 2).max(0) as usize);
        self.put(row.x, row.y, &format!("{left}{fill}{right}"), style);
    }

    fn put_within(&mut self, x: i32, y: i32, room: i32, text: &str, style: Style) {
        if let (Ok(x), Ok(y), Ok(room)) = (u16::try_from(x), u16::try_from(y), room.try_into())
            && self.buffer.area.contains((x, y).into())
        {
            self.buffer.set_stringn(x, y, text, room, Style::reset().patch(style));
        }
    }
}
