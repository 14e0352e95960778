//! Joins SDL's events to the app, and the app's events to effects and sounds.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use sdl2::event::{Event, WindowEvent};
use sdl2::mouse::MouseButton;
use tetris_app::keyboard::Shortcut;
use tetris_app::keys::{FULL_SCREEN, Stroke};
use tetris_app::paint::{MouseEvent, Picture, Targets};
use tetris_app::settings::Bindings;
use tetris_app::{App, Presenter};

use crate::fonts::has_glyph;
use crate::{Layout, Pads, Speaker, keyboard};

pub struct Shell {
    pub app: App,
    pub speaker: Option<Speaker>,
    pub pads: Option<Pads>,
    presenter: Presenter,
    layout: Layout,
    /// The bindings that the layout was fitted to.
    bindings: Bindings,
    /// SDL's clock, in milliseconds. It wraps.
    now: u32,
    /// Whether the text that follows the latest key belongs to a name, and not to the game.
    typing: bool,
    /// The lines of the text that is being dropped. X11 sends each as an event of its own.
    dropped: Vec<String>,
    /// Whether the player has asked to paste, and [`Shell::paste`] has not yet been called.
    pub wants_clipboard: bool,
}

impl Shell {
    pub fn new(app: App, now: u32) -> Self {
        Self {
            app,
            speaker: None,
            pads: None,
            presenter: Presenter::default(),
            layout: Layout::default(),
            bindings: Bindings::default(),
            now,
            typing: false,
            dropped: Vec::new(),
            wants_clipboard: false,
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
            self.presenter.has_changed = true;
        }
    }

    /// Opens the sound device, and opens it again when it has been lost.
    pub fn keep_sound(&mut self) {
        // A player who has turned sound off does not miss it.
        if let Some(speaker) = &mut self.speaker
            && !self.app.settings().window.muted
        {
            let opened = speaker.keep_open(self.app.is_in_play());
            self.report(opened.context("playing without sound"));
        }
    }

    /// Applies an event from SDL's queue, whose timestamp says only when it was read.
    pub fn handle_polled(&mut self, event: &Event) {
        let is_input = matches!(
            event,
            Event::KeyDown { repeat: false, .. }
                | Event::KeyUp { .. }
                | Event::ControllerButtonDown { .. }
                | Event::ControllerButtonUp { .. }
                | Event::ControllerAxisMotion { .. }
        );
        if !is_input {
            // No time passes for it, since a release may be next in the queue.
            return self.apply(event);
        }
        let gap = Duration::from_millis(event.get_timestamp().wrapping_sub(self.now).into());
        let lost = gap - App::time_before_late_input(gap);
        self.now = self.now.wrapping_add(lost.as_millis() as u32);
        self.handle(event);
    }

    /// Runs the game up to the event's own timestamp, and then applies it.
    pub fn handle(&mut self, event: &Event) {
        if !self.app.is_done() {
            self.advance_to(event.get_timestamp());
        }
        self.apply(event);
    }

    fn apply(&mut self, event: &Event) {
        if self.app.is_done() {
            return;
        }
        match *event {
            Event::KeyDown { keycode, scancode, keymod, repeat, .. } => {
                self.typing = self.app.wants_text();
                self.presenter.mouse.rest();
                let stroke = if repeat { Stroke::Repeat } else { Stroke::Down };
                let key = keyboard::key(&self.layout, keycode, scancode);
                let key = key.filter(|&key| key != FULL_SCREEN);
                match key
                    .and_then(|key| self.app.chord(key, stroke, keyboard::modifiers(key, keymod)))
                {
                    Some(Shortcut::Interrupt) => self.app.request_close(),
                    Some(Shortcut::Suspend) => self.app.pause(),
                    Some(Shortcut::Paste) => {
                        self.wants_clipboard =
                            std::mem::take(&mut self.typing) || self.app.is_editing()
                    }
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
            Event::TextEditing { ref text, .. } if self.app.wants_text() => {
                // An input method may keep every key to itself, releases included.
                self.typing |= !text.is_empty();
                self.app.compose(text);
            }
            Event::DropFile { ref filename, .. } => self.app.open_file(Path::new(filename)),
            // The `sdl2` crate calls a dropped text a file name too.
            Event::DropText { ref filename, .. } => return self.dropped.push(filename.clone()),
            Event::DropComplete { .. } if !self.dropped.is_empty() => {
                self.app.open_text(&std::mem::take(&mut self.dropped).join("\n"));
            }
            Event::MouseMotion { .. }
            | Event::MouseButtonDown { .. }
            | Event::MouseButtonUp { .. }
            | Event::MouseWheel { .. } => return self.point(event),
            Event::Window { win_event, .. } => {
                self.point(event);
                // `Hidden` is left out: SDL sends it at the start, as it remakes the window for OpenGL.
                if matches!(win_event, WindowEvent::FocusLost | WindowEvent::Minimized) {
                    self.app.lose_keys();
                }
            }
            Event::RenderTargetsReset { .. } | Event::RenderDeviceReset { .. } => {}
            Event::AudioDeviceAdded { iscapture: false, .. } => {
                return self.speaker.iter_mut().for_each(Speaker::try_new_device);
            }
            Event::Quit { .. } => self.app.request_close(),
            _ => {
                if !self.pads.as_mut().is_some_and(|pads| pads.handle(event, &mut self.app)) {
                    return;
                }
                self.presenter.mouse.rest();
            }
        }
        self.after_input();
    }

    fn point(&mut self, event: &Event) {
        if mouse_event(event).is_some_and(|event| self.presenter.point(&mut self.app, event)) {
            self.after_input();
        }
    }

    fn after_input(&mut self) {
        if !self.app.wants_text() {
            self.app.compose("");
        }
        if self.bindings != self.app.settings().bindings {
            self.set_layout(&self.layout.clone());
        }
        self.presenter.has_changed = true;
        self.react();
    }

    /// Tells the player of a failure that play can go on after.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        self.presenter.has_changed |= result.is_err();
        self.app.report(result)
    }

    pub fn paste(&mut self, text: &str) {
        if std::mem::take(&mut self.wants_clipboard) {
            self.app.paste(text);
            self.presenter.has_changed = true;
        }
    }

    /// Lets time pass up to `now`. An earlier time changes nothing.
    pub fn advance_to(&mut self, now: u32) {
        if let Ok(millis @ 1..) = u64::try_from(now.wrapping_sub(self.now) as i32) {
            let elapsed = Duration::from_millis(millis);
            self.now = now;
            self.presenter.advance(&mut self.app, elapsed);
            self.react();
        }
    }

    /// Whether the picture may differ from the last one drawn.
    pub fn needs_drawing(&self) -> bool {
        self.presenter.has_changed
    }

    /// What to draw now.
    pub fn picture(&mut self) -> Picture {
        self.presenter.picture(&self.app)
    }

    /// Says what the latest picture has to click, and the window's size in the mouse's points.
    pub fn set_targets(&mut self, targets: Targets, window_size: (u32, u32)) {
        self.presenter.mouse.set_targets(targets, window_size);
    }

    fn react(&mut self) {
        let cues = self.presenter.react(&mut self.app);
        if let Some(speaker) = &mut self.speaker {
            speaker.play(&cues);
        }
    }
}

fn mouse_event(event: &Event) -> Option<MouseEvent> {
    use MouseButton::{Left, Right};
    let time = event.get_timestamp();
    Some(match *event {
        Event::MouseMotion { x, y, .. } => MouseEvent::Moved((x, y)),
        Event::MouseButtonDown { mouse_btn: Left, x, y, .. } => MouseEvent::LeftDown((x, y), time),
        Event::MouseButtonDown { mouse_btn: Right, x, y, .. } => {
            MouseEvent::RightDown((x, y), time)
        }
        Event::MouseButtonUp { mouse_btn: Left, x, y, .. } => MouseEvent::LeftUp((x, y)),
        Event::MouseButtonUp { mouse_btn: Right, .. } => MouseEvent::RightUp,
        Event::MouseWheel { y, .. } => MouseEvent::Wheel(y.saturating_neg()),
        Event::Window { win_event, .. } => match win_event {
            WindowEvent::FocusGained => MouseEvent::FocusGained(time),
            WindowEvent::FocusLost => MouseEvent::FocusLost,
            WindowEvent::Leave | WindowEvent::Moved(..) | WindowEvent::SizeChanged(..) => {
                MouseEvent::Gone
            }
            _ => return None,
        },
        _ => return None,
    })
}
