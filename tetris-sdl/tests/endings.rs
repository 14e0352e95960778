//! The real program saves its game however it is made to end.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;
use tetris_app::keys::{Key, Stroke};
use tetris_app::options::{GameOptions, PlayOptions};
use tetris_app::store::Store;
use tetris_app::{App, Frontend};

/// Opens the window on a game that has no save, so that only ending can leave one.
fn start(variables: &[(&str, &str)]) -> (Child, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let game = GameOptions { seed: Some(1), ..GameOptions::default() };
    let options = PlayOptions { game, ..PlayOptions::default() };
    let mut app = App::new(Frontend::Window, Store::at(folder.path().into()), &options).unwrap();
    app.key(Key::Space, Stroke::Tap);
    app.shut_down();
    let save = saves(&folder).remove(0);

    let mut command = Command::new(env!("CARGO_BIN_EXE_tetris-sdl"));
    command.arg("--load").arg(&save).env("TETRIS_DATA_DIR", folder.path());
    command.env("SDL_AUDIODRIVER", "dummy").envs(variables.iter().copied());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    // Sound starts once the window is open and every way of ending is watched.
    wait_for_thread(&mut child, "SDLAudio");
    fs::remove_file(save).unwrap();
    (child, folder)
}

fn wait_for_thread(child: &mut Child, name: &str) {
    let deadline = Instant::now() + Duration::from_secs(60);
    let has_thread = |id: u32| {
        fs::read_dir(format!("/proc/{id}/task")).unwrap().flatten().any(|task| {
            fs::read_to_string(task.path().join("comm")).is_ok_and(|comm| comm.starts_with(name))
        })
    };
    while !has_thread(child.id()) {
        if Instant::now() > deadline {
            child.kill().unwrap();
            panic!("no thread is named {name}");
        }
        thread::sleep(Duration::from_millis(10));
    }
}

fn signal(child: &Child, name: &str) {
    let kill = format!("kill -s {name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn saves(folder: &TempDir) -> Vec<PathBuf> {
    fs::read_dir(folder.path().join("saves")).unwrap().map(|save| save.unwrap().path()).collect()
}

#[test]
fn each_signal_to_end_saves_the_game() {
    for name in ["TERM", "INT", "QUIT", "HUP"] {
        let (mut game, folder) = start(&[("SDL_VIDEODRIVER", "dummy")]);
        signal(&game, name);
        assert!(game.wait().unwrap().success() && saves(&folder).len() == 1, "{name}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_game_is_saved_when_its_x_server_stops() {
    let mut server =
        Command::new("Xvfb").args(["-displayfd", "1"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut number = String::new();
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
    let display = format!(":{}", number.trim());
    let (game, folder) = start(&[("SDL_VIDEODRIVER", "x11"), ("DISPLAY", &display)]);
    signal(&server, "TERM");
    server.wait().unwrap();
    let output = game.wait_with_output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(error.contains("X server") && saves(&folder).len() == 1, "{error}");
}
