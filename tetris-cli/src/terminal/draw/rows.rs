//! A panel's rows as lines of a given width: headings, labels with values, and tables.

use std::ops::Range;

use ratatui::style::Style;
use ratatui::text::Line;
use tetris_app::view::{Panel, Row, RowKind};

use super::text::{blanks, cut, spread, width, wrap};
use super::theme::Theme;
use crate::output::align;

/// A table's first two columns are text, which is cut to this before a later column is left out.
const LEAST_TEXT: i32 = 12;

pub struct Rows<'a> {
    panel: &'a Panel,
    /// The lines of each row. Only the selected one has more than one.
    texts: Vec<Vec<String>>,
    /// The columns before each line, for the mark of the selected row.
    margin: i32,
}

/// The rows that are shown, and whether there are others above and below.
pub struct Page {
    pub lines: Vec<Line<'static>>,
    pub goes_on_above: bool,
    pub goes_on_below: bool,
}

/// The width in which nothing would be cut. A label and its value stand at opposite edges, so one
/// row's long value needs no room in another.
pub fn natural_width(panel: &Panel) -> i32 {
    let row_width = |(row, line): (&Row, String)| match &row[..] {
        [text] => width(text),
        [label, _] => width(label) + 2 + width(&row.value_text()),
        _ => width(&line),
    };
    panel.rows.iter().zip(table(panel, i32::MAX)).map(row_width).max().unwrap_or(0)
}

impl<'a> Rows<'a> {
    pub fn new(panel: &'a Panel, room: i32, margin: i32) -> Self {
        let texts = |(index, (row, line)): (usize, (&Row, String))| {
            let is_selected = panel.selected == Some(index);
            match &row[..] {
                [text] if is_selected && !text.is_empty() => wrap(text, room),
                [text] => vec![cut(text, room)],
                [label, value] => match spread(label, &row.value_text(), room) {
                    Some(line) => vec![line],
                    None if is_selected => stacked(label, &row.value_text(), room),
                    None => vec![squeezed(label, value, room)],
                },
                _ => vec![cut(&line, room)],
            }
        };
        let texts = panel.rows.iter().zip(table(panel, room)).enumerate().map(texts).collect();
        Self { panel, texts, margin }
    }

    pub fn height(&self) -> i32 {
        self.texts.iter().map(Vec::len).sum::<usize>() as i32
    }

    pub fn selected_height(&self) -> i32 {
        self.panel.selected.and_then(|index| self.texts.get(index)).map_or(0, Vec::len) as i32
    }

    /// The rows around the selected one that fit in `height` lines.
    pub fn page(&self, height: i32, theme: Theme) -> Page {
        let panel = self.panel;
        let count = height - (self.selected_height() - 1).max(0);
        let shown: Vec<_> = match panel.selected.filter(|&index| index < self.texts.len()) {
            Some(selected) if count < 2 => vec![selected],
            _ => {
                let header = panel.first_row();
                let length = (count.max(0) as usize).saturating_sub(header).max(1);
                let centred = panel.selected.unwrap_or(0).saturating_sub(length / 2);
                let first = centred.min(panel.rows.len().saturating_sub(length)).max(header);
                (0..header).chain(first..panel.rows.len().min(first + length)).collect()
            }
        };
        let mut lines: Vec<_> = shown.iter().flat_map(|&index| self.lines(index, theme)).collect();
        lines.truncate(height as usize);
        let hides_any = |mut range: Range<usize>| range.any(|index| !shown.contains(&index));
        let last = shown.last().copied().unwrap_or(0);
        Page {
            lines,
            goes_on_above: hides_any(0..last),
            goes_on_below: hides_any(last..self.texts.len()),
        }
    }

    fn lines(&self, index: usize, theme: Theme) -> Vec<Line<'static>> {
        let panel = self.panel;
        let (mark, style) = match panel.rows[index].kind {
            _ if panel.selected == Some(index) => (">", theme.accent()),
            RowKind::Heading => {
                let text = format!("─ {} ─", self.texts[index].concat().trim_end());
                return vec![Line::styled(text, theme.quiet().bold()).centered()];
            }
            RowKind::Header => ("", theme.quiet()),
            _ => ("", Style::new()),
        };
        let line = |(number, text): (usize, &String)| {
            let mark = if number == 0 { mark } else { "" };
            Line::styled(format!("{mark}{}{text}", blanks(self.margin - width(mark))), style)
        };
        self.texts[index].iter().enumerate().map(line).collect()
    }
}

/// The label, and under it the whole value at the right.
fn stacked(label: &str, value: &str, room: i32) -> Vec<String> {
    let at_right = |line: String| format!("{}{line}", blanks(room - width(&line)));
    wrap(label, room).into_iter().chain(wrap(value, room).into_iter().map(at_right)).collect()
}

/// One line, of which the label keeps at least half. Only the selected row needs its arrows.
fn squeezed(label: &str, value: &str, room: i32) -> String {
    let label = cut(label, (room - 1 - width(value)).max(room / 2));
    let value = cut(value, room - 1 - width(&label));
    spread(&label, &value, room).unwrap_or(label)
}

/// A line for each row, which is empty unless the row has three or more columns.
fn table(panel: &Panel, room: i32) -> Vec<String> {
    let is_in_table = |row: &&Row| row.len() > 2;
    let mut rows: Vec<_> = panel.rows.iter().filter(is_in_table).map(|row| row.to_vec()).collect();
    while let Some(excess) = align(&rows).first().map(|line| width(line) - room)
        && excess > 0
        && rows[0].len() > 1
    {
        let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0);
        let (text_width, column) = (widest(0), 0).max((widest(1), 1));
        if text_width > LEAST_TEXT && (text_width - excess >= LEAST_TEXT || rows[0].len() <= 3) {
            let room = (text_width - excess).max(LEAST_TEXT);
            rows.iter_mut().for_each(|row| row[column] = cut(&row[column], room));
        } else {
            let kept = rows[0].len() - 1;
            rows.iter_mut().for_each(|row| row.truncate(kept));
        }
    }
    let mut lines = align(&rows).into_iter();
    let line = |cells| if is_in_table(&cells) { lines.next() } else { None };
    panel.rows.iter().map(line).map(Option::unwrap_or_default).collect()
}
