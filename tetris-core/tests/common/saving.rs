//! Recording games, and saving and loading them.

use tetris_core::Game;
use tetris_core::replay::Replay;

use super::strategies::Move;

pub fn record(game: &mut Game, replay: &mut Replay, moves: &[Move]) {
    for &each in moves {
        match each {
            Move::Apply(input) => _ = replay.apply(game, input, |_| {}),
            Move::Wait(ticks) => game.advance(ticks, |_| {}),
        }
    }
    replay.finish(game);
}

/// Through a format that describes itself, and one that does not.
pub fn reloaded<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    let value: T = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
    postcard::from_bytes(&postcard::to_allocvec(&value).unwrap()).unwrap()
}
