//! Contrast on black and on white, as WCAG measures it, from xterm's palette.

use ratatui::style::{Color, Modifier, Style};
use tetris_core::{Piece, Tile};

use crate::terminal::draw::Theme;

const THEME: Theme = Theme { has_colour: true };

fn luminance(index: u8) -> f64 {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match index {
        0..16 => panic!("colour {index} differs from one terminal to another"),
        16..232 => [(index - 16) / 36, (index - 16) / 6 % 6, (index - 16) % 6].map(level),
        _ => [8 + 10 * (index - 232); 3],
    }
    .map(|value| match f64::from(value) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// The lower of the two contrasts. No colour has more than 4.58.
fn contrast(style: Style) -> f64 {
    let Some(Color::Indexed(index)) = style.fg else { panic!("{style:?} is not in the palette") };
    let luminance = luminance(index) + 0.05;
    (luminance / 0.05).min(1.05 / luminance)
}

#[test]
fn the_ghost_has_the_colour_of_the_terminals_own_text() {
    assert_eq!(THEME.ghost(), Style::new());
}

#[test]
fn text_and_dots_show_on_black_and_on_white() {
    for style in [THEME.accent(), THEME.alarm(), THEME.warning(), THEME.quiet(), THEME.dots()] {
        assert!(contrast(style) >= 3.5 && !style.add_modifier.contains(Modifier::DIM), "{style:?}");
    }
}

/// A solid block needs less than text, and a yellow with more would be brown.
#[test]
fn every_tile_shows_on_black_and_on_white() {
    for tile in Piece::ALL.map(Tile::from).into_iter().chain(Tile::ITEMS).chain([Tile::GARBAGE]) {
        assert!(contrast(THEME.tile(tile)) >= 2.0, "{tile:?}");
    }
}
