//! Turns the keyboard into the engine's inputs.

use macroquad::prelude::*;
use tetris_core::{Action, Game, Handling, Input};

pub const FAST: Handling =
    Handling::new().with_repeat_delay(100).with_repeat_interval(0).with_instant_soft_drop();

/// Each key, and its line in the help.
pub const BUTTONS: [(KeyCode, Action, &str); 7] = [
    (KeyCode::Left, Action::Left, "Left   move"),
    (KeyCode::Right, Action::Right, "Right  move"),
    (KeyCode::Down, Action::SoftDrop, "Down   soft drop"),
    (KeyCode::Up, Action::RotateCw, "Up     turn"),
    (KeyCode::Z, Action::RotateCcw, "Z      turn back"),
    (KeyCode::C, Action::Hold, "C      hold"),
    (KeyCode::Space, Action::HardDrop, "Space  hard drop"),
];

/// This frame's inputs. The engine repeats held buttons, so it needs only presses and releases.
pub fn inputs(game: &Game) -> Vec<Input> {
    let mut inputs = Vec::new();
    for (key, action, _) in BUTTONS {
        // Within one frame a key can come up and go down again, or go down and come up again.
        if is_key_released(key) {
            inputs.push(Input::release(action));
        }
        if is_key_pressed(key) {
            inputs.push(Input::press(action));
            if !is_key_down(key) {
                inputs.push(Input::release(action));
            }
        }
    }
    if is_key_pressed(KeyCode::H) {
        let other = if game.handling() == FAST { Handling::new() } else { FAST };
        inputs.push(Input::set_handling(other));
    }
    inputs
}
