//! One 720p frame of the window, on SDL's software renderer.

use criterion::{Criterion, criterion_group, criterion_main};
use sdl2::pixels::PixelFormatEnum;
use sdl2::surface::Surface;
use tetris_app::keys::{Key, Stroke};
use tetris_app::options::{GameOptions, PlayOptions, Versus};
use tetris_app::store::Store;
use tetris_app::{App, Frontend};
use tetris_core::rules::Preset;
use tetris_sdl::{Painter, Shell};

/// Fourteen rows stand in each well, and a hard drop's effects are under way.
fn frames(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let board = folder.path().join("board.txt");
    std::fs::write(&board, "IJLOSTZGG.\n".repeat(14)).expect("it can be written");
    let game = GameOptions {
        preset: Some(Preset::Guideline),
        seed: Some(1),
        board: Some(board),
        ..GameOptions::default()
    };

    let mut group = criterion.benchmark_group("720p frame");
    for (name, versus, paused) in [
        ("solo", None, false),
        ("versus", Some(Versus::Bot), false),
        ("versus, paused", Some(Versus::Bot), true),
    ] {
        let options = PlayOptions { game: game.clone(), versus, ..PlayOptions::default() };
        let mut shell = Shell::new(
            App::new(Frontend::Window, Store::at(folder.path().into()), &options)
                .expect("a valid game"),
            0,
        );
        shell.app.key(Key::Space, Stroke::Tap);
        shell.advance_to(1);
        if paused {
            shell.app.pause();
        }
        let mut canvas = Surface::new(1280, 720, PixelFormatEnum::RGB888)
            .and_then(Surface::into_canvas)
            .expect("a canvas");
        let textures = canvas.texture_creator();
        let mut painter = Painter::new(&textures);
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                shell.draw(&mut painter, &mut canvas).expect("it draws");
                canvas.present();
            });
        });
    }
}

criterion_group!(benches, frames);
criterion_main!(benches);
