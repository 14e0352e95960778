//! Driving the app by keys and time, as a frontend does.

use std::path::Path;
use std::time::Duration;

use tetris_app::keys::Stroke;
use tetris_app::options::{GameOptions, PlayOptions, Versus};
use tetris_app::store::Store;
use tetris_app::{App, Frontend};
use tetris_core::Game;
use tetris_core::rules::Preset;

pub fn playing(store: &Store, versus: Option<Versus>) -> App {
    let game =
        GameOptions { preset: Some(Preset::Guideline), seed: Some(1), ..GameOptions::default() };
    App::new(
        Frontend::Window,
        store.clone(),
        &PlayOptions { game, versus, ..PlayOptions::default() },
    )
    .unwrap()
}

pub fn at_title(store: &Store) -> App {
    App::new(Frontend::Window, store.clone(), &PlayOptions::default()).unwrap()
}

/// Presses and releases each key, named as in the settings.
pub fn keys(app: &mut App, names: &str) {
    for key in names.split(' ').map(|name| name.parse().unwrap()) {
        app.key(key, Stroke::Down);
        app.key(key, Stroke::Up);
    }
}

pub fn wait(app: &mut App, tenths: u32) {
    (0..tenths).for_each(|_| _ = app.advance(Duration::from_millis(100)));
}

pub fn game(app: &App) -> Game {
    app.view().boards[0].game.clone()
}

pub fn panel(app: &App) -> String {
    app.view().panel.map_or(String::new(), |panel| {
        format!("{} / {} / {}", panel.title, panel.subtitle, panel.rows.concat().join(" "))
    })
}

pub fn loading(store: &Store, save: &Path) -> App {
    let game = GameOptions { load: Some(save.into()), ..GameOptions::default() };
    App::new(Frontend::Window, store.clone(), &PlayOptions { game, ..PlayOptions::default() })
        .unwrap()
}

/// Drops pieces until the game is over.
pub fn top_out(app: &mut App) {
    while app.is_running() {
        keys(app, "Space");
    }
}

/// Tops out, and waits until the results take keys.
pub fn finish(app: &mut App) {
    top_out(app);
    wait(app, 5);
}

/// Each hint, as "keys label".
pub fn hints(app: &App) -> Vec<String> {
    app.view().hints.iter().map(|hint| format!("{} {}", hint.keys, hint.label)).collect()
}

pub fn notice(app: &App) -> String {
    app.view().notice.map_or(String::new(), |notice| notice.text)
}
