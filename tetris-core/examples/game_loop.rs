//! A whole game loop. Type `a`, `d`, `w` or `s` and then Enter; `q` quits.

use std::io::Read;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use tetris_core::{Action, Clock, Event, EventKind, Game, Rules};

fn main() {
    let mut game = Game::new(Rules::guideline(), 42);
    let mut clock = Clock::new(game.rules().tick_rate());

    let (sender, keys) = mpsc::channel();
    std::thread::spawn(move || {
        std::io::stdin().lock().bytes().map_while(Result::ok).try_for_each(|key| sender.send(key))
    });

    let mut last_frame = Instant::now();
    while game.check_game_over().is_none() {
        draw(&game);
        let key = keys.recv_timeout(Duration::from_millis(500));
        // Time first, and then the key that ended the wait.
        let now = Instant::now();
        game.advance(clock.advance(now - last_frame), announce);
        last_frame = now;
        let action = match key {
            Ok(b'a') => Action::Left,
            Ok(b'd') => Action::Right,
            Ok(b'w') => Action::RotateCw,
            Ok(b's') => Action::HardDrop,
            Ok(b'q') | Err(RecvTimeoutError::Disconnected) => break,
            _ => continue,
        };
        game.input(action, announce);
    }
    println!("{} points", game.score());
}

fn announce(event: Event) {
    if let EventKind::Locked { lock, .. } = event.kind() {
        println!("{} locked, and cleared {} rows", lock.piece(), lock.lines());
    }
}

fn draw(game: &Game) {
    let mut picture = game.stack().clone();
    if let Some(piece) = game.active() {
        piece.cells().into_iter().for_each(|(x, y)| picture.set(x, y, Some(piece.piece().into())));
    }
    println!("{picture}");
}
