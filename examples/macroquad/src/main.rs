//! A small graphical game on macroquad. From the repository's root:
//!
//! ```sh
//! cargo run --manifest-path examples/macroquad/Cargo.toml
//! ```

mod effects;
mod keys;
mod panels;
mod tiles;
mod well;

use std::time::Duration;

use macroquad::prelude::*;
use tetris_core::{Clock, Game, Handling, Rules, Setup};

use effects::Effects;

/// After a longer frame, such as when the window is dragged, the game does not try to catch up.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

fn window() -> Conf {
    Conf {
        window_title: "tetris-core on macroquad".into(),
        window_width: 680,
        window_height: 700,
        window_resizable: false,
        ..Conf::default()
    }
}

fn new_game(handling: Handling) -> Game {
    // The clear delay is the time that the line-clear animation has.
    let rules = Rules::guideline().to_builder().clear_delay(500).build();
    let setup =
        Setup::new(rules.expect("any clear delay is valid"), miniquad::date::now().to_bits());
    setup.handling(handling).start().expect("any handling is valid")
}

#[macroquad::main(window)]
async fn main() {
    let mut game = new_game(Handling::new());
    let mut clock = Clock::new(game.rules().tick_rate());
    let mut effects = Effects::default();

    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::R) {
            (game, effects) = (new_game(game.handling()), Effects::default());
        }

        // Time first, and then the keys that came during it.
        let elapsed = Duration::from_secs_f32(get_frame_time().max(0.0)).min(LONGEST_FRAME);
        game.advance(clock.advance(elapsed), |event| effects.note(event));
        for input in keys::inputs(&game) {
            // A key that the game has no use for, as after game over, is no mistake.
            _ = game.apply(input, |event| effects.note(event));
        }

        clear_background(Color::from_hex(0x14161f));
        well::draw(&game, &effects);
        panels::draw(&game);
        next_frame().await;
    }
}
