//! Words built of blocks.

use tetris_core::Piece;

use super::brush::{Paint, rect};
use super::sprites::Sprite;

/// Each letter is the piece that a block comes from.
pub struct Lettering(&'static [&'static str]);

pub const LOGO: Lettering = Lettering(&[
    "ZZZ LLL OOO SS  III TTT",
    " Z  L    O  S S  I  T  ",
    " Z  LL   O  SS   I  TTT",
    " Z  L    O  S S  I    T",
    " Z  LLL  O  S S III TTT",
]);

pub const GAME_OVER: Lettering = Lettering(&[
    " ZZZ  L  O   O SSS",
    "Z    L L OO OO S  ",
    "Z ZZ LLL O O O SS ",
    "Z  Z L L O   O S  ",
    " ZZZ L L O   O SSS",
    "                  ",
    " II  J   J TTT ZZ ",
    "I  I J   J T   Z Z",
    "I  I J   J TT  ZZ ",
    "I  I  J J  T   Z Z",
    " II    J   TTT Z Z",
]);

impl Lettering {
    pub fn columns(&self) -> i32 {
        self.0[0].len() as i32
    }

    pub fn rows(&self) -> i32 {
        self.0.len() as i32
    }

    pub fn draw(&self, paint: &mut dyn Paint, middle: i32, top: i32, cell: i32) {
        let left = middle - self.columns() * cell / 2;
        for (y, line) in (0..).zip(self.0) {
            for (x, letter) in (0..).zip(line.chars()) {
                if let Some(piece) = Piece::from_letter(letter) {
                    let place = rect(left + x * cell, top + y * cell, cell, cell);
                    paint.sprite(Sprite::Block(piece.into()), place);
                }
            }
        }
    }
}
