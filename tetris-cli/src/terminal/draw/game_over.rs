//! The picture over the results of a lost game.

use ratatui::text::{Line, Span};
use tetris_core::Piece;

use super::theme::Theme;

pub const WIDTH: i32 = 20;

/// Two words of four letters, in the colours that the window gives them.
const WORDS: [[([&str; 3], Piece); 4]; 2] = [
    [
        ([" ▄▀▀▀ ", " █ ▀█ ", "  ▀▀▀ "], Piece::Z),
        (["▄▀▄ ", "█▀█ ", "▀ ▀ "], Piece::L),
        (["█▄ ▄█ ", "█ ▀ █ ", "▀   ▀ "], Piece::O),
        (["█▀▀ ", "█▀  ", "▀▀▀ "], Piece::S),
    ],
    [
        ([" ▄▀▀▄ ", " █  █ ", "  ▀▀  "], Piece::I),
        (["█   █ ", "▀▄ ▄▀ ", "  ▀   "], Piece::J),
        (["█▀▀ ", "█▀  ", "▀▀▀ "], Piece::T),
        (["█▀▄ ", "█▀▄ ", "▀ ▀ "], Piece::Z),
    ],
];

pub fn lines(theme: Theme) -> Vec<Line<'static>> {
    let line = |(word, row): (usize, usize)| {
        let spans = WORDS[word].map(|(letter, piece)| Span::styled(letter[row], theme.tile(piece)));
        Line::from(spans.to_vec()).centered()
    };
    (0..2).flat_map(|word| (0..3).map(move |row| (word, row))).map(line).collect()
}
