//! Words and pieces in half blocks, two to a character.

use ratatui::text::{Line, Span};
use tetris_app::paint::Lettering;

use super::theme::Theme;

/// It is wider than the window's, whose blocks are larger.
pub const LOGO: Lettering = Lettering(&[
    "ZZZZZ LLLLL OOOOO SSSS   III   TTTT",
    "  Z   L       O   S   S   I   T    ",
    "  Z   LLLL    O   SSSS    I    TTT ",
    "  Z   L       O   S  S    I       T",
    "  Z   LLLLL   O   S   S  III  TTTT ",
]);

pub fn half_blocks(upper: bool, lower: bool) -> &'static str {
    [" ", "▄", "▀", "█"][2 * usize::from(upper) + usize::from(lower)]
}

pub fn lines(lettering: &Lettering, theme: Theme) -> Vec<Line<'static>> {
    let span = |x, y| {
        let (upper, lower) = (lettering.block(x, y), lettering.block(x, y + 1));
        let text = half_blocks(upper.is_some(), lower.is_some());
        upper.or(lower).map_or(Span::raw(text), |piece| Span::styled(text, theme.tile(piece)))
    };
    let line = |y| Line::from_iter((0..lettering.columns()).map(|x| span(x, y))).centered();
    (0..lettering.rows()).step_by(2).map(line).collect()
}
