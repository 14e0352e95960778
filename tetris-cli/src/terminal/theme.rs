//! Colours, or none, and writing that is clipped to the screen.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use tetris_core::Tile;

#[derive(Clone, Copy)]
pub struct Theme {
    pub has_colour: bool,
}

impl Theme {
    /// As no-color.org says: any value but an empty one turns colour off.
    pub fn from_environment() -> Self {
        Self { has_colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) }
    }

    pub fn colour(self, tile: Tile) -> Color {
        // I, J, L, O, S, T and Z.
        const PIECES: [u8; 7] = [44, 33, 208, 220, 40, 135, 196];
        // A to F, and H.
        const ITEMS: [u8; 7] = [213, 157, 229, 130, 153, 30, 161];
        let of_piece = tile.piece().map(|piece| PIECES[piece.index()]);
        self.indexed(of_piece.or(tile.item().map(|item| ITEMS[item])).unwrap_or(245))
    }

    pub fn accent(self) -> Style {
        Style::new().fg(self.indexed(38)).bold()
    }

    pub fn alarm(self) -> Style {
        Style::new().fg(self.indexed(203)).bold()
    }

    pub fn warning(self) -> Style {
        Style::new().fg(self.indexed(221)).bold()
    }

    pub fn quiet(self) -> Style {
        Style::new().fg(self.indexed(244))
    }

    fn indexed(self, index: u8) -> Color {
        if self.has_colour { Color::Indexed(index) } else { Color::Reset }
    }
}

/// Writes as much of `text` as fits, in place of what was there.
pub fn put(buffer: &mut Buffer, x: i32, y: i32, text: &str, style: Style) {
    if let (Ok(x), Ok(y)) = (u16::try_from(x), u16::try_from(y))
        && buffer.area.contains((x, y).into())
    {
        buffer.set_string(x, y, text, Style::reset().patch(style));
    }
}

pub fn width(text: &str) -> i32 {
    unicode_width::UnicodeWidthStr::width(text) as i32
}

pub fn put_centred(buffer: &mut Buffer, middle: i32, y: i32, text: &str, style: Style) {
    put(buffer, (middle - (width(text) + 1) / 2).max(0), y, text, style);
}

/// A box, with blanks inside.
pub fn frame(buffer: &mut Buffer, x: i32, y: i32, inner: (i32, i32), style: Style) {
    let line = |left, fill: &str, right| format!("{left}{}{right}", fill.repeat(inner.0 as usize));
    put(buffer, x, y, &line('┌', "─", '┐'), style);
    (1..=inner.1).for_each(|row| put(buffer, x, y + row, &line('│', " ", '│'), style));
    put(buffer, x, y + inner.1 + 1, &line('└', "─", '┘'), style);
}
