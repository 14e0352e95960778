//! The characters that people draw cells with.

use tetris_core::{Piece, Tile};

/// A space, or a field that a spreadsheet left empty.
pub(super) const BLANK: char = ' ';
/// Black and white squares: either may mean an empty cell, and then the other means garbage.
pub(super) const BLACK: char = '⬛';
pub(super) const WHITE: char = '⬜';

pub(super) fn is_empty(sign: char) -> bool {
    "._-0·∙⋅・–—□▢☐░".contains(sign)
}

/// Coloured squares are garbage, because the one blue has to serve for both I and J.
pub(super) fn tile(sign: char) -> Option<Tile> {
    let is_garbage = "GgXx#1*@×■▣█▓▒🟥🟧🟨🟩🟦🟪🟫🔳🔲".contains(sign);
    Piece::from_letter(sign).map(Tile::from).or(is_garbage.then_some(Tile::GARBAGE))
}

/// Only capitals are items, as in the JSON's `board`. See `Line::allow_items` for where they count.
pub(super) fn item(sign: char) -> Option<Tile> {
    Tile::ITEMS.into_iter().find(|item| item.letter() == sign)
}

pub(super) fn is_cell(sign: char) -> bool {
    is_empty(sign) || tile(sign).is_some() || [BLANK, BLACK, WHITE].contains(&sign)
}

/// Maps characters that look alike to one of them, and invisible characters to `None`.
pub(super) fn plain(sign: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match sign {
        '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{200b}'..='\u{200f}' => None,
        '！'..='～' => char::from_u32(u32::from(sign) - FULL_WIDTH_OFFSET),
        '│' | '┃' | '║' | '¦' => Some('|'),
        '◼' | '◾' | '▪' | '⚫' => Some(BLACK),
        '◻' | '◽' | '▫' | '⚪' => Some(WHITE),
        '“' | '”' | '‘' | '’' => Some('"'),
        _ if sign.is_whitespace() && sign != '\t' => Some(BLANK),
        _ => Some(sign),
    }
}
