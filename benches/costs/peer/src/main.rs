//! The same first program, with falling-tetromino-engine.

use std::time::Duration;

use falling_tetromino_engine::{Button, Game, Input};

fn main() {
    let mut game: Game = Game::builder().seed(1).build();
    while !game.has_ended() {
        let time = game.state().time + Duration::from_millis(100);
        for input in [Input::Activate(Button::DropHard), Input::Deactivate(Button::DropHard)] {
            println!("{:?}", game.update(time, Some(input)));
        }
    }
}
