//! Joins SDL's events to the app, and the app's events to effects and sounds.

use std::time::Duration;

use anyhow::Result;
use sdl2::event::{Event, WindowEvent};
use sdl2::render::{Canvas, RenderTarget};
use tetris_app::App;
use tetris_app::keyboard::Shortcut;
use tetris_app::keys::{FULL_SCREEN, Stroke};
use tetris_app::settings::Bindings;

use crate::effects::Effects;
use crate::keyboard;
use crate::layout::Layout;
use crate::pads::{PadInput, Pads};
use crate::paint::{Painter, has_glyph};
use crate::picture::Picture;
use crate::sound::{Sound, Speaker};

pub struct Shell {
    pub app: App,
    pub speaker: Option<Speaker>,
    pub pads: Option<Pads>,
    effects: Effects,
    layout: Layout,
    /// The bindings that the layout was fitted to.
    bindings: Bindings,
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
            layout: Layout::default(),
            bindings: Bindings::default(),
            now,
            changed: true,
            typing: false,
        }
    }

    /// Sets the clock without letting time pass.
    pub fn start_at(&mut self, now: u32) {
        self.now = now;
    }

    /// Reads keys by this layout from now on, and names them by it.
    pub fn set_layout(&mut self, layout: &Layout) {
        self.bindings = self.app.settings().bindings.clone();
        let fitted = layout.fitted_to(&self.bindings);
        if fitted != self.layout {
            // A key that is down may come up under another name.
            self.app.forget_keys();
            self.app.set_key_labels(fitted.labels(has_glyph));
            self.layout = fitted;
            self.changed = true;
        }
    }

    /// Runs the game up to the event's own timestamp, and then applies it.
    pub fn handle(&mut self, event: &Event) {
        if self.app.is_done() {
            return;
        }
        self.advance_to(event.get_timestamp());
        match *event {
            Event::KeyDown { keycode, scancode, keymod, repeat, .. } => {
                self.typing = self.app.wants_text();
                let stroke = if repeat { Stroke::Repeat } else { Stroke::Down };
                let key = keyboard::key(&self.layout, keycode, scancode);
                let key = key.filter(|&key| key != FULL_SCREEN);
                match key.and_then(|key| self.app.chord(key, stroke, keyboard::modifiers(keymod))) {
                    Some(Shortcut::Interrupt) => self.app.request_close(),
                    Some(Shortcut::Suspend) => self.app.pause(),
                    None => {}
                }
            }
            Event::KeyUp { keycode, scancode, .. } => {
                self.typing = true;
                if let Some(key) = keyboard::key(&self.layout, keycode, scancode) {
                    self.app.key(key, Stroke::Up);
                }
            }
            Event::TextInput { ref text, .. } if self.typing => self.app.text(text),
            Event::Window {
                win_event: WindowEvent::FocusLost | WindowEvent::Minimized, ..
            } => self.app.lose_keys(),
            Event::Window { .. }
            | Event::RenderTargetsReset { .. }
            | Event::RenderDeviceReset { .. } => {}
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
        if self.bindings != self.app.settings().bindings {
            self.set_layout(&self.layout.clone());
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
        self.picture().draw(painter, canvas)
    }

    /// What to draw now.
    pub fn picture(&mut self) -> Picture {
        self.changed = false;
        Picture::new(self.app.view(), self.effects.clone(), self.app.settings().window)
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
