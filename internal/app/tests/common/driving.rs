//! Driving the app by keys and time, as a frontend does.

use std::path::Path;
use std::time::Duration;

use tetris_app::keys::Stroke;
use tetris_app::opponent::Style;
use tetris_app::settings::Control;
use tetris_app::store::Store;
use tetris_app::{App, Frontend};
use tetris_core::Game;
use tetris_core::rules::Preset;
use tetris_desktop::options::{GameOptions, PlayOptions, Versus};

pub fn playing(store: &Store, versus: Option<Versus>) -> App {
    let game =
        GameOptions { preset: Some(Preset::Guideline), seed: Some(1), ..GameOptions::default() };
    let options = PlayOptions { game, versus, ..PlayOptions::default() };
    let mut app = options.open(Frontend::Window, store.clone()).unwrap();
    count_down(&mut app);
    app
}

pub fn at_title(store: &Store) -> App {
    PlayOptions::default().open(Frontend::Window, store.clone()).unwrap()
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
        let mut rows = panel.rows.clone();
        rows.iter_mut()
            .filter(|row| row.len() == 2)
            .for_each(|row| row.cells[1] = row.value_text());
        let rows: Vec<_> = rows.iter().map(|row| row.join(" ")).collect();
        format!("{} / {} / {}", panel.title, panel.subtitle_text(), rows.join(" "))
    })
}

pub fn loading(store: &Store, save: &Path) -> App {
    let game = GameOptions { load: Some(save.into()), ..GameOptions::default() };
    PlayOptions { game, ..PlayOptions::default() }.open(Frontend::Window, store.clone()).unwrap()
}

/// Drops pieces until the game is over.
pub fn top_out(app: &mut App) {
    count_down(app);
    while app.is_running() {
        keys(app, "Space");
        // A match is decided when its tick ends.
        if game(app).check_game_over().is_some() && app.is_running() {
            wait(app, 1);
        }
    }
}

/// Tops out, and waits until the results take keys.
pub fn finish(app: &mut App) {
    top_out(app);
    wait(app, 5);
}

/// Each hint, as "keys label".
pub fn hints(app: &App) -> Vec<String> {
    app.view().hints.iter().map(|hint| format!("{} {}", hint.keys_text(), hint.label)).collect()
}

pub fn notice(app: &App) -> String {
    app.view().notice.map_or(String::new(), |notice| notice.text)
}

/// The game that these command-line options describe.
pub fn started(store: &Store, frontend: Frontend, options: &str) -> App {
    #[derive(clap::Parser)]
    struct Arguments {
        #[command(flatten)]
        play: PlayOptions,
    }
    let words = ["tetris"].into_iter().chain(options.split_whitespace());
    <Arguments as clap::Parser>::parse_from(words).play.open(frontend, store.clone()).unwrap()
}

/// Waits until any countdown is over.
pub fn count_down(app: &mut App) {
    while app.view().countdown.is_some() {
        wait(app, 1);
    }
}

/// Plays the bot's choice of move by keys.
pub fn play_a_piece(app: &mut App) {
    let game = game(app);
    let placement = Style::Survive.choose(&game).unwrap();
    for action in &game.position().path(game.rules(), placement).unwrap() {
        let key = app.settings().bindings.keys(Control::Solo(*action)).next().unwrap();
        keys(app, &key.to_string());
    }
}

/// Plays to the game's end, with a wait before each piece, and until the results take keys.
pub fn play_out(app: &mut App, tenths_a_piece: u32) {
    count_down(app);
    while app.is_running() {
        wait(app, tenths_a_piece);
        if app.is_running() && game(app).active().is_some() {
            play_a_piece(app);
        }
    }
    wait(app, 5);
}

/// A figure beside the first board.
pub fn figure(app: &App, label: &str) -> Option<String> {
    let board = app.view().boards.swap_remove(0);
    let all = [board.status_figures(), board.figures, board.live].concat();
    all.iter().find(|figure| figure.label == label).map(|figure| figure.value.to_string())
}

/// The value in the panel's row with this label.
pub fn value(app: &App, label: &str) -> Option<String> {
    let row = app.view().panel?.rows.into_iter().find(|row| row[0] == label)?;
    Some(row.value_text())
}

/// Moves the cursor to the row with this label.
pub fn go_to(app: &mut App, label: &str) {
    for _ in 0..100 {
        let panel = app.view().panel.unwrap();
        if panel.rows[panel.selected.unwrap()][0] == label {
            return;
        }
        keys(app, "Down");
    }
    panic!("no row is labelled {label}: {}", panel(app));
}
