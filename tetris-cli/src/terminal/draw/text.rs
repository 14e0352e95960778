//! Fitting text into so many columns.

use ratatui::style::Style;
use ratatui::text::Line;
use tetris_app::view::Value;
use unicode_width::UnicodeWidthStr;

pub fn width(text: &str) -> i32 {
    text.width() as i32
}

pub fn blanks(count: i32) -> String {
    " ".repeat(count.max(0) as usize)
}

/// The text, or as much of its start as fits before an ellipsis.
pub fn cut(text: &str, room: i32) -> String {
    if width(text) <= room {
        return text.into();
    }
    let starts = text.char_indices().map(|(end, _)| &text[..end]);
    let longest = starts.take_while(|start| width(start) < room).last();
    longest.map_or(String::new(), |start| format!("{}…", start.trim_end()))
}

/// A figure's value. A number that is too long counts thousands or millions: 1234567 is "1234k".
pub fn figure(value: &Value, room: i32) -> String {
    let text = value.to_string();
    let (Value::Count(number), true) = (value, width(&text) > room) else {
        return cut(&text, room);
    };
    let form = |(power, unit)| format!("{}{unit}", number / 1000u64.pow(power));
    (1..).zip("kMGTPE".chars()).map(form).find(|form| width(form) <= room).unwrap_or_default()
}

/// No text gives no lines.
pub fn wrap(text: &str, room: i32) -> Vec<String> {
    let lines = textwrap::wrap(text, room.max(1) as usize);
    lines.into_iter().filter(|_| !text.is_empty()).map(String::from).collect()
}

/// The text in at most `most` lines, with an ellipsis if it goes on.
pub fn wrap_within(text: &str, room: i32, most: i32) -> Vec<String> {
    let mut lines = wrap(text, room);
    let most = most.max(0) as usize;
    if lines.len() > most {
        let rest = lines.split_off(most.saturating_sub(1)).join(" ");
        lines.extend((most > 0).then(|| cut(&rest, room)));
    }
    lines
}

pub fn centred(lines: Vec<String>, style: Style) -> Vec<Line<'static>> {
    lines.into_iter().map(|line| Line::styled(line, style).centered()).collect()
}

/// A label at the left and its value at the right, if there is room for both and a space.
pub fn spread(label: &str, value: &str, room: i32) -> Option<String> {
    let gap = room - width(label) - width(value);
    (gap >= i32::from(!value.is_empty())).then(|| format!("{label}{}{value}", blanks(gap)))
}
