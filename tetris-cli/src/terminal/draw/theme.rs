//! Colours, or none. The background is unknown, so each colour shows on both black and white.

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
        const PIECES: [u8; 7] = [37, 27, 202, 178, 34, 135, 160];
        // A to F, and H.
        const ITEMS: [u8; 7] = [206, 71, 143, 130, 68, 30, 161];
        let of_piece = tile.piece().map(|piece| PIECES[piece.index()]);
        self.indexed(of_piece.or(tile.item().map(|item| ITEMS[item])).unwrap_or(245))
    }

    pub fn tile(self, tile: impl Into<Tile>) -> Style {
        Style::new().fg(self.colour(tile.into()))
    }

    /// The ghost's thin strokes need the most contrast, which the terminal's own text colour has.
    pub fn ghost(self) -> Style {
        Style::new()
    }

    /// The dots of the well's empty cells.
    pub fn dots(self) -> Style {
        if self.has_colour { Style::new().fg(self.indexed(242)) } else { Style::new().dim() }
    }

    pub fn accent(self) -> Style {
        Style::new().fg(self.indexed(32)).bold()
    }

    pub fn alarm(self) -> Style {
        Style::new().fg(self.indexed(196)).bold()
    }

    pub fn warning(self) -> Style {
        Style::new().fg(self.indexed(166)).bold()
    }

    pub fn quiet(self) -> Style {
        Style::new().fg(self.indexed(244))
    }

    fn indexed(self, index: u8) -> Color {
        if self.has_colour { Color::Indexed(index) } else { Color::Reset }
    }
}
