//! A first program with tetris-core: it drops pieces until the game is over.

use tetris_core::{Action, Game, Rules};

fn main() {
    let mut game = Game::new(Rules::guideline(), 1);
    while game.check_game_over().is_none() {
        game.advance(100, |event| println!("{event:?}"));
        game.press(Action::HardDrop, |event| println!("{event:?}"));
        game.release(Action::HardDrop, |event| println!("{event:?}"));
    }
}
