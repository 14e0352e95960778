//! Imports TETR.IO's files.

use tetris_formats::tetrio;
use wasm_bindgen::prelude::*;

use crate::output::{Result, float, int, list, string, wrong};

#[wasm_bindgen]
pub fn import_tetrio(text: &str) -> Result {
    let games =
        tetrio::import(text).map_err(|error| wrong(format!("cannot import the file: {error}")))?;
    let replays: std::result::Result<Vec<_>, _> =
        games.iter().map(|game| game.file.to_text()).collect();
    list(games.iter().zip(replays.map_err(wrong)?), |(game, replay)| {
        int(game.round as i32);
        string(game.player());
        int(game.won.into());
        float(game.end.pieces() as f64);
        float(game.end.lines().into());
        float(game.attack as f64);
        list(game.differences(), |difference| string(difference));
        string(&replay);
    });
    Ok(())
}
