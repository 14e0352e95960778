//! Joins SDL's events to the app, and the app's events to effects and sounds.

use std::time::Duration;

use anyhow::Result;
use sdl2::event::{Event, WindowEvent};
use sdl2::render::{Canvas, RenderTarget};
use tetris_app::App;
use tetris_app::keys::{FULL_SCREEN, Stroke};

use crate::effects::Effects;
use crate::keyboard;
use crate::pads::{PadInput, Pads};
use crate::paint::Painter;
use crate::sound::{Sound, Speaker};

pub struct Shell {
    pub app: App,
    pub speaker: Option<Speaker>,
    pub pads: Option<Pads>,
    effects: Effects,
    /// SDL's clock, in milliseconds. It wraps.
    now: u32,
    changed: bool,
    /// Whether the text that follows the latest key belongs to a name, and not to the game.
    typing: bool,
}

impl Shell {
    pub fn new(app: App, now: u32) -> Self {
        Self {
            app,
            speaker: None,
            pads: None,
            effects: Effects::default(),
            now,
            changed: true,
            typing: false,
        }
    }

    /// Sets the clock without letting time pass.
    pub fn start_at(&mut self, now: u32) {
        self.now = now;
    }

    /// Runs the game up to the event's own timestamp, and then applies it.
    pub fn handle(&mut self, event: &Event) {
        if self.app.is_done() {
            return;
        }
        self.advance_to(event.get_timestamp());
        match *event {
            Event::KeyDown { keycode, scancode, repeat, .. } => {
                self.typing = self.app.wants_text();
                if let Some(key) =
                    keyboard::key(keycode, scancode).filter(|&key| key != FULL_SCREEN)
                {
                    self.app.key(key, if repeat { Stroke::Repeat } else { Stroke::Down });
                }
            }
            Event::KeyUp { keycode, scancode, .. } => {
                self.typing = true;
                keyboard::key(keycode, scancode)
                    .into_iter()
                    .for_each(|key| self.app.key(key, Stroke::Up));
            }
            Event::TextInput { ref text, .. } if self.typing => self.app.text(text),
            Event::Window {
                win_event: WindowEvent::FocusLost | WindowEvent::Minimized, ..
            } => self.app.lose_keys(),
            Event::Window { .. }
            | Event::RenderTargetsReset { .. }
            | Event::RenderDeviceReset { .. } => {}
            // SDL also sends this for SIGTERM and SIGINT.
            Event::Quit { .. } => self.app.request_close(),
            _ => {
                let inputs = self.pads.as_mut().map(|pads| pads.handle(event)).unwrap_or_default();
                if inputs.is_empty() {
                    return;
                }
                for input in inputs {
                    match input {
                        PadInput::Key(key, stroke) => self.app.key(key, stroke),
                        PadInput::Lost => self.app.lose_keys(),
                    }
                }
            }
        }
        self.changed = true;
        self.react();
    }

    /// Lets time pass up to `now`. An earlier time changes nothing.
    pub fn advance_to(&mut self, now: u32) {
        if let Ok(millis @ 1..) = u64::try_from(now.wrapping_sub(self.now) as i32) {
            let elapsed = Duration::from_millis(millis);
            self.now = now;
            self.changed |= self.effects.advance(elapsed) | self.app.advance(elapsed);
            self.react();
        }
    }

    /// Whether the picture may differ from the last one drawn.
    pub fn needs_drawing(&self) -> bool {
        self.changed
    }

    pub fn draw<T: RenderTarget, C>(
        &mut self,
        painter: &mut Painter<'_, C>,
        canvas: &mut Canvas<T>,
    ) -> Result<()> {
        self.changed = false;
        painter.paint(canvas, &self.app.view(), &self.effects, self.app.settings().window)
    }

    fn react(&mut self) {
        let settings = self.app.settings().window;
        for (player, event) in self.app.take_events() {
            self.effects.start(player, event);
            if let (Some(speaker), Some(sound), false) =
                (&mut self.speaker, Sound::of(event), settings.muted)
            {
                speaker.play(sound, player, settings.volume);
            }
        }
        self.speaker.iter_mut().for_each(Speaker::rest_if_silent);
    }
}
