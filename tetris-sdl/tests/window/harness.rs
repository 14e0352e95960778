//! A game with no real window, and the events to play it with.

use std::sync::MutexGuard;

use sdl2::event::Event;
use sdl2::keyboard::{Keycode, Mod};
use tetris_app::Frontend;
use tetris_app::paint::Colour;
use tetris_core::rules::Preset;
use tetris_core::{Game, Mode};
use tetris_desktop::Desktop;
use tetris_desktop::options::{GameOptions, PlayOptions, Versus};
use tetris_sdl::Shell;

use crate::screen::{Frame, Screen, take_turn};

/// Settings with no countdown.
pub const AT_ONCE: &str = "play.countdown = 0";

pub struct Window {
    pub shell: Shell,
    _folder: tempfile::TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Window {
    pub fn open(options: &PlayOptions, settings: &str) -> Self {
        let (turn, folder) = (take_turn(), tempfile::tempdir().unwrap());
        std::fs::write(folder.path().join("settings.toml"), settings).unwrap();
        let app = options.open(Frontend::Window, Desktop::store_at(folder.path().into())).unwrap();
        Self { shell: Shell::new(app, 0), _folder: folder, _turn: turn }
    }

    pub fn handle(&mut self, events: impl IntoIterator<Item = Event>) {
        events.into_iter().for_each(|event| self.shell.handle(&event));
    }

    pub fn game(&self) -> Game {
        self.shell.app.view().boards[0].game.clone()
    }

    pub fn panel(&self) -> String {
        self.shell.app.view().panel.map_or(String::new(), |panel| panel.title)
    }

    /// Fills the bottom row with the queue of [`one_line_sprint`], within a second.
    pub fn clear_a_line(&mut self, now: u32) {
        let (left, right, drop) = (Keycode::Left, Keycode::Right, Keycode::Space);
        let keys = [left, left, left, drop, right, right, right, drop, drop];
        self.handle((0..).zip(keys).flat_map(|(index, key)| tap(now + 50 * index, key)));
        self.shell.advance_to(now + 1300);
    }

    /// Drops pieces until the game is lost, and waits until the results take keys. It takes two seconds.
    pub fn top_out(&mut self) {
        while self.shell.app.is_in_play() {
            self.handle(tap(0, Keycode::Space));
        }
        [700, 1400, 2000].into_iter().for_each(|now| self.shell.advance_to(now));
    }

    pub fn selected(&self) -> usize {
        self.shell.app.view().panel.unwrap().selected.unwrap()
    }

    /// The index of the panel's row that has this label.
    pub fn row(&self, label: &str) -> usize {
        self.shell.app.view().panel.unwrap().rows.iter().position(|row| row[0] == label).unwrap()
    }

    pub fn value(&self, label: &str) -> String {
        self.shell.app.view().panel.unwrap().rows[self.row(label)].value_text()
    }

    pub fn frame(&mut self, size: (u32, u32)) -> Frame {
        Screen::with(size, |screen| screen.draw(self.shell.picture()))
    }

    pub fn pixels(&mut self, size: (u32, u32)) -> Vec<u8> {
        self.frame(size).pixels
    }

    /// How many pixels are near a colour, in each quarter of the height from the top.
    pub fn quarters(&mut self, colour: Colour) -> Vec<usize> {
        let near = |pixel: &&[u8]| {
            pixel.iter().zip([colour.r, colour.g, colour.b]).all(|(a, b)| a.abs_diff(b) < 16)
        };
        self.pixels((800, 600))
            .chunks(3 * 800 * 150)
            .map(|quarter| quarter.chunks(3).filter(near).count())
            .collect()
    }
}

pub fn guideline(queue: Option<&str>, versus: Option<Versus>) -> PlayOptions {
    let game = GameOptions {
        preset: Some(Preset::Guideline),
        seed: Some(1),
        queue: queue.map(String::from),
        ..GameOptions::default()
    };
    PlayOptions { game, versus, ..PlayOptions::default() }
}

/// Its first three pieces can end it.
pub fn one_line_sprint() -> PlayOptions {
    let mut options = guideline(Some("IIOT"), None);
    (options.game.mode, options.game.lines) = (Some(Mode::sprint(40)), Some(1));
    options
}

pub fn down(timestamp: u32, key: Keycode, repeat: bool) -> Event {
    Event::KeyDown {
        timestamp,
        window_id: 0,
        keycode: Some(key),
        scancode: None,
        keymod: Mod::NOMOD,
        repeat,
    }
}

pub fn up(timestamp: u32, key: Keycode) -> Event {
    Event::KeyUp {
        timestamp,
        window_id: 0,
        keycode: Some(key),
        scancode: None,
        keymod: Mod::NOMOD,
        repeat: false,
    }
}

pub fn tap(timestamp: u32, key: Keycode) -> [Event; 2] {
    [down(timestamp, key, false), up(timestamp + 1, key)]
}

pub fn typed(timestamp: u32, text: &str) -> Event {
    Event::TextInput { timestamp, window_id: 0, text: text.into() }
}
