//! The rows of a menu or a list.

use std::ops::Range;

use sdl2::rect::Rect;
use tetris_app::view::{Panel, Pointer};

use super::brush::{Align, Face, Paint, rect};
use super::{palette, stepper};

/// The width of a value and its arrows, in units of the text's size.
const STEPPER: i32 = 12;

pub struct Table<'a> {
    panel: &'a Panel,
    face: Face,
    /// Each column's width.
    widths: Vec<i32>,
    /// The margin at each side, and the least gap between columns.
    pad: i32,
    /// A row's height.
    step: i32,
}

impl<'a> Table<'a> {
    /// The text shrinks if the table would be wider than `room`.
    pub fn new(paint: &dyn Paint, panel: &'a Panel, face: Face, step: i32, room: i32) -> Self {
        let mut table = Self { panel, face, widths: Vec::new(), pad: paint.units(0.9), step };
        table.measure(paint);
        while table.width() > room && table.face.size > 6 {
            table.face.size -= 1;
            table.measure(paint);
        }
        table
    }

    fn measure(&mut self, paint: &dyn Paint) {
        let rows = self.panel.rows.iter().enumerate();
        self.widths = vec![0; self.panel.rows.iter().map(Vec::len).max().unwrap_or(0)];
        for (_, cells) in rows.filter(|(index, _)| !self.panel.headings.contains(index)) {
            for (widest, cell) in self.widths.iter_mut().zip(cells) {
                *widest = (*widest).max(match stepper::value(cell) {
                    Some(_) => STEPPER * self.face.size,
                    None => paint.width(cell, self.face),
                });
            }
        }
    }

    pub fn width(&self) -> i32 {
        self.widths.iter().sum::<i32>() + (self.widths.len() as i32 - 1) * self.pad
    }

    /// Draws the header and a page of rows across a card, from `top` down.
    pub fn draw(&self, paint: &mut dyn Paint, card: Rect, top: i32, page: Range<usize>) {
        let header = usize::from(self.panel.has_header).min(self.panel.rows.len());
        for (line, index) in (0..).zip((0..header).chain(page.clone())) {
            let area = rect(card.x, top + line * self.step, card.w, self.step);
            if self.panel.headings.contains(&index) {
                self.draw_heading(paint, area, index);
            } else {
                self.draw_row(paint, area, index);
            }
        }
        let (shown, all) = (page.len() as i32, (self.panel.rows.len() - header) as i32);
        if shown < all {
            let (width, height) = (paint.units(0.16), shown * self.step);
            let (x, y) = (card.right() - 2 * width, top + header as i32 * self.step);
            let length = (height * shown / all).max(self.step / 2);
            let offset = (height - length) * (page.start - header) as i32 / (all - shown);
            paint.fill(rect(x, y, width, height), palette::GRID);
            paint.fill(rect(x, y + offset, width, length), palette::QUIET);
        }
    }

    fn draw_heading(&self, paint: &mut dyn Paint, area: Rect, index: usize) {
        let text = self.panel.rows[index].first().map_or("", String::as_str);
        let (face, x, y) = (Face { bold: true, ..self.face }, area.x + self.pad, area.center().y);
        paint.text((x, y), Align::Left, text, face, palette::ACCENT);
        let start = x + paint.width(text, face) + self.pad / 2;
        let rule = rect(start, y, area.right() - self.pad - start, paint.units(0.04));
        paint.fill(rule, palette::EDGE);
    }

    fn draw_row(&self, paint: &mut dyn Paint, area: Rect, index: usize) {
        let (panel, columns) = (self.panel, self.widths.len());
        let (is_header, is_selected) =
            (panel.has_header && index == 0, panel.selected == Some(index));
        if panel.selected.is_some() && !is_header {
            paint.target(area, Pointer::Row(index));
        }
        if is_selected {
            paint.fill(area, palette::RAISED);
            paint.fill(rect(area.x, area.y, paint.units(0.16), area.h), palette::ACCENT);
        }
        // The spare width goes after the last column that stands at the left: the name, if a rank or
        // a date comes before it.
        let last_left = usize::from(columns > 2 && panel.chart.is_none());
        let (mut x, spare) = (area.x + self.pad, area.w - 2 * self.pad - self.width());
        for (column, (cell, width)) in panel.rows[index].iter().zip(&self.widths).enumerate() {
            let colour = match () {
                _ if is_header => palette::ACCENT,
                _ if is_selected || (columns == 2 && column == 1) => palette::TEXT,
                _ => palette::QUIET,
            };
            let (at, align) = match column {
                _ if columns == 1 => (area.center().x, Align::Centre),
                _ if column <= last_left => (x, Align::Left),
                _ => (x + width + spare, Align::Right),
            };
            if let Some(value) = stepper::value(cell).filter(|_| align == Align::Right) {
                let (width, right) = (STEPPER * self.face.size, at + self.face.size / 2);
                let place = rect(right - width, area.y, width, area.h);
                let clicks = [Pointer::Less(index), Pointer::Row(index)];
                stepper::draw(paint, place, value, (self.face, colour), clicks);
            } else {
                paint.text((at, area.center().y), align, cell, self.face, colour);
            }
            x += width + self.pad;
        }
    }
}
