//! Areas of the screen, and writing that is clipped to them.

use ratatui::buffer::Buffer;
use ratatui::layout::Alignment;
use ratatui::style::Style;
use ratatui::text::Line;

use super::text::width;
use super::theme::Theme;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    /// The column after the last.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// The row after the last.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// What a frame around its edge leaves.
    pub fn inside(self) -> Self {
        Self { x: self.x + 1, y: self.y + 1, width: self.width - 2, height: self.height - 2 }
    }

    /// An area of this size with the same centre.
    pub fn centred(self, width: i32, height: i32) -> Self {
        let (x, y) = (self.x + (self.width - width) / 2, self.y + (self.height - height) / 2);
        Self { x, y, width, height }
    }

    /// One row of the screen, as wide as this area.
    pub fn row(self, y: i32) -> Self {
        Self { y, height: 1, ..self }
    }
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub theme: Theme,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: Theme) -> Self {
        Self { buffer, theme }
    }

    pub fn area(&self) -> Area {
        let area = self.buffer.area;
        Area { x: 0, y: 0, width: area.width.into(), height: area.height.into() }
    }

    /// Writes as much of `text` as fits on the screen, in place of what was there.
    pub fn put(&mut self, x: i32, y: i32, text: &str, style: Style) {
        self.put_within(x, y, i32::MAX, text, style);
    }

    /// Writes as many lines as fit, from the top of the area, each aligned as it asks.
    pub fn put_lines(&mut self, area: Area, lines: &[Line]) {
        for (y, line) in (area.y..area.bottom()).zip(lines) {
            let spare = (area.width - line.width() as i32).max(0);
            let mut x = match line.alignment {
                Some(Alignment::Center) => area.x + spare / 2,
                Some(Alignment::Right) => area.x + spare,
                _ => area.x,
            };
            for span in &line.spans {
                self.put_within(
                    x,
                    y,
                    area.right() - x,
                    &span.content,
                    line.style.patch(span.style),
                );
                x += width(&span.content);
            }
        }
    }

    pub fn clear(&mut self, area: Area) {
        let blanks = " ".repeat(area.width.max(0) as usize);
        (area.y..area.bottom()).for_each(|y| self.put(area.x, y, &blanks, Style::new()));
    }

    /// A box around the area's edge, with blanks inside.
    pub fn frame(&mut self, area: Area, style: Style) {
        self.rule(area.row(area.y), ['┌', '─', '┐'], style);
        for y in area.y + 1..area.bottom() - 1 {
            self.rule(area.row(y), ['│', ' ', '│'], style);
        }
        self.rule(area.row(area.bottom() - 1), ['└', '─', '┘'], style);
    }

    /// Fills a row with one character, between two others at its ends.
    pub fn rule(&mut self, row: Area, [left, fill, right]: [char; 3], style: Style) {
        let fill = fill.to_string().repeat((row.width - 2).max(0) as usize);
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
