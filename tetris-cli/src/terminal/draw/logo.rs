//! The title screen's logo.

use ratatui::text::{Line, Span};
use tetris_core::Piece;

use super::theme::Theme;

pub const WIDTH: i32 = 35;
pub const HEIGHT: i32 = 3;

const LETTERS: [([&str; 3], Piece); 6] = [
    (["▀▀█▀▀ ", "  █   ", "  ▀   "], Piece::Z),
    (["█▀▀▀▀ ", "█▀▀▀  ", "▀▀▀▀▀ "], Piece::L),
    (["▀▀█▀▀ ", "  █   ", "  ▀   "], Piece::O),
    (["█▀▀▀▄ ", "█▀▀█  ", "▀   ▀ "], Piece::S),
    ([" ▀█▀  ", "  █   ", " ▀▀▀  "], Piece::I),
    (["▄▀▀▀▀", " ▀▀▀▄", "▀▀▀▀ "], Piece::T),
];

pub fn lines(theme: Theme) -> Vec<Line<'static>> {
    let line = |row: usize| {
        let spans = LETTERS.map(|(letter, piece)| Span::styled(letter[row], theme.tile(piece)));
        Line::from(spans.to_vec()).centered()
    };
    (0..HEIGHT as usize).map(line).collect()
}
