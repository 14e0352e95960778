//! Joins the browser's events to the app. Times are milliseconds on the clock of `performance.now`,
//! and places are the canvas's pixels.

use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use serde_json::json;
use tetris_app::keyboard::Modifiers;
use tetris_app::keys::{Key, Stroke};
use tetris_app::pad::PadEvent;
use tetris_app::paint::{Canvas, MouseEvent, Painter};
use tetris_app::sound::Mixer;
use tetris_app::store::{Folders, Store};
use tetris_app::view::View;
use tetris_app::{App, Frontend, Presenter, Request, Start};
use tetris_core::Action;
use tetris_formats::text::LARGE;
use wasm_bindgen::prelude::*;

use crate::browser::Browser;
use crate::canvas::{PageCanvas, rgba};
use crate::keys::Keys;
use crate::pads;

/// Each action that has a button on the screen, by the button's `data-action`.
const ACTIONS: [(&str, Action); 8] = [
    ("left", Action::Left),
    ("right", Action::Right),
    ("soft_drop", Action::SoftDrop),
    ("hard_drop", Action::HardDrop),
    ("rotate_cw", Action::RotateCw),
    ("rotate_ccw", Action::RotateCcw),
    ("rotate_180", Action::Rotate180),
    ("hold", Action::Hold),
];

#[wasm_bindgen(raw_module = "../../page/files.ts")]
extern "C" {
    fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = pickFile)]
    fn pick_file();
    fn copy(text: &str);
    fn paste();
}

#[wasm_bindgen]
pub struct Page {
    app: App,
    browser: Arc<Browser>,
    presenter: Presenter,
    painter: Painter,
    canvas: PageCanvas,
    keys: Keys,
    /// There is none until the browser allows sound.
    mixer: Option<Mixer>,
    now: f64,
}

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new(now: f64) -> Result<Page, JsError> {
        let browser = Arc::new(Browser::default());
        let folders = Folders { data: "tetris".into(), settings: "tetris".into(), home: None };
        let app =
            App::new(Frontend::Page, Store::new(browser.clone(), folders), Start::Title, None);
        Ok(Self {
            app: app.map_err(|error| JsError::new(&format!("{error:#}")))?,
            browser,
            presenter: Presenter::default(),
            painter: Painter::default(),
            canvas: PageCanvas::default(),
            keys: Keys::default(),
            mixer: None,
            now,
        })
    }

    /// Lets time pass up to `now`. An earlier time changes nothing.
    #[wasm_bindgen(js_name = advanceTo)]
    pub fn advance_to(&mut self, now: f64) {
        if now > self.now {
            let elapsed = Duration::from_secs_f64((now - self.now) / 1000.0);
            self.now = now;
            self.presenter.advance(&mut self.app, elapsed);
            self.react();
        }
    }

    /// Returns whether the key is the game's, so that the browser is to do nothing with it.
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(&mut self, event: &KeyboardEvent) -> bool {
        self.advance_to(event.time());
        let (bindings, wants_text) = (&self.app.settings().bindings, self.app.wants_text());
        // macOS reports no release of a key that was pressed with Cmd.
        if event.alt() || event.meta() {
            return false;
        }
        let Some(key) = self.keys.press(&event.key(), &event.code(), event.shift(), bindings)
        else {
            return false;
        };
        let is_ours = match key {
            Key::Function(_) => bindings.uses(key),
            _ if event.ctrl() => self.app.plays_with_ctrl(),
            Key::Character(_) | Key::Space => !wants_text,
            _ => true,
        };
        let stroke = if event.repeat() { Stroke::Repeat } else { Stroke::Down };
        self.presenter.mouse.rest();
        // The browser has its own meanings for the shortcuts that this may name.
        self.app.chord(key, stroke, Modifiers { ctrl: event.ctrl(), alt_or_super: false });
        self.after_input();
        is_ours
    }

    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(&mut self, event: &KeyboardEvent) {
        self.advance_to(event.time());
        if let Some(key) = self.keys.release(&event.code()) {
            self.app.key(key, Stroke::Up);
            self.after_input();
        }
    }

    /// Releases every key and pauses.
    #[wasm_bindgen(js_name = loseFocus)]
    pub fn lose_focus(&mut self) {
        self.keys.release_all();
        self.app.lose_keys();
        self.after_input();
    }

    /// Saves all that would be lost if the page never ran again.
    pub fn suspend(&mut self) {
        self.lose_focus();
        self.app.save_now();
    }

    pub fn text(&mut self, text: &str) {
        self.app.text(text);
        self.after_input();
    }

    pub fn compose(&mut self, text: &str) {
        self.app.compose(text);
        self.after_input();
    }

    /// Backspace, from a keyboard on the screen, which reports no keys.
    pub fn erase(&mut self) {
        self.app.key(Key::Backspace, Stroke::Tap);
        self.after_input();
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&mut self, names: Vec<String>, values: Vec<String>) {
        self.app.open_link(&Vec::from_iter(names.into_iter().zip(values)));
        self.after_input();
    }

    /// Text that was pasted or dropped. It may be a whole save or replay.
    #[wasm_bindgen(js_name = openText)]
    pub fn open_text(&mut self, text: &str) {
        if text.trim_start().starts_with('{') && !self.app.wants_text() {
            return self.open_file("the pasted text", text.into());
        }
        self.app.open_text(text);
        self.after_input();
    }

    /// The size of the largest file that is worth reading.
    #[wasm_bindgen(js_name = mostMebibytes)]
    pub fn most_mebibytes() -> u32 {
        LARGE as u32
    }

    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(&mut self, name: &str, text: String) {
        *self.browser.visitor() = Some((name.into(), text));
        self.app.import_file(name.as_ref());
        *self.browser.visitor() = None;
        self.after_input();
    }

    /// Tells the player of a failure that play can go on after.
    pub fn report(&mut self, error: String) {
        self.app.report::<()>(Err(anyhow!(error)));
        self.after_input();
    }

    #[wasm_bindgen(js_name = mouseMoved)]
    pub fn mouse_moved(&mut self, x: i32, y: i32) {
        self.point(MouseEvent::Moved((x, y)));
    }

    #[wasm_bindgen(js_name = mouseDown)]
    pub fn mouse_down(&mut self, x: i32, y: i32, is_right: bool) {
        let press = if is_right { MouseEvent::RightDown } else { MouseEvent::LeftDown };
        self.point(press((x, y), self.now as u32));
    }

    #[wasm_bindgen(js_name = mouseUp)]
    pub fn mouse_up(&mut self, x: i32, y: i32, is_right: bool) {
        self.point(if is_right { MouseEvent::RightUp } else { MouseEvent::LeftUp((x, y)) });
    }

    /// Whether a finger that moves now paints cells, and so scrolls nothing.
    #[wasm_bindgen(js_name = isDragging)]
    pub fn is_dragging(&self) -> bool {
        self.presenter.mouse.is_dragging()
    }

    #[wasm_bindgen(js_name = mouseGone)]
    pub fn mouse_gone(&mut self) {
        self.point(MouseEvent::Gone);
    }

    pub fn wheel(&mut self, rows: i32) {
        self.point(MouseEvent::Wheel(rows));
    }

    #[wasm_bindgen(js_name = padConnected)]
    pub fn pad_connected(&mut self, slot: u8, is_connected: bool) {
        self.pad(
            slot,
            Some(if is_connected { PadEvent::Connected } else { PadEvent::Disconnected }),
        );
    }

    #[wasm_bindgen(js_name = padButton)]
    pub fn pad_button(&mut self, slot: u8, index: usize, travel: f32) {
        self.pad(slot, pads::button(index, travel));
    }

    #[wasm_bindgen(js_name = padAxis)]
    pub fn pad_axis(&mut self, slot: u8, index: usize, lean: f32) {
        self.pad(slot, pads::axis(index, lean));
    }

    /// Whether the page shows buttons for fingers, in place of the hints about keys.
    #[wasm_bindgen(js_name = setTouched)]
    pub fn set_touched(&mut self, is_touched: bool) {
        self.app.set_using_touch(is_touched);
        self.presenter.has_changed = true;
    }

    /// A finger came onto an action's button, or left it.
    pub fn touch(&mut self, time: f64, action: &str, is_down: bool) {
        self.advance_to(time);
        if let Some(&(_, action)) = ACTIONS.iter().find(|named| named.0 == action) {
            self.app.key(Key::Touch(action), if is_down { Stroke::Down } else { Stroke::Up });
            self.after_input();
        }
    }

    /// See [`App::press_button`].
    pub fn press(&mut self, label: &str, by: isize) {
        self.app.press_button(label, by);
        self.after_input();
    }

    /// Starts the sound afresh, or with no rate stops it.
    #[wasm_bindgen(js_name = setSampleRate)]
    pub fn set_sample_rate(&mut self, rate: Option<u32>) {
        self.mixer = rate.map(Mixer::new);
    }

    /// The next samples of sound, or none while all is silent.
    pub fn samples(&mut self, count: usize) -> Option<Vec<f32>> {
        let mixer = self.mixer.as_mut().filter(|mixer| !mixer.is_idle())?;
        let mut samples = vec![0.0; count];
        mixer.fill(&mut samples);
        Some(samples)
    }

    /// Has the next frame drawn from nothing, for when the browser has lost or changed what it draws with.
    #[wasm_bindgen(js_name = forgetImages)]
    pub fn forget_images(&mut self) {
        self.canvas.clear_cache();
        self.presenter.has_changed = true;
    }

    /// Draws if anything has changed, and then returns the `Scene` of page/scene.ts, as JSON.
    pub fn draw(&mut self, width: i32, height: i32) -> Option<String> {
        if !self.presenter.has_changed && self.canvas.size == (width, height) {
            return None;
        }
        self.canvas.size = (width, height);
        let picture = self.presenter.picture(&self.app);
        let picture = if self.app.is_using_touch() { picture.for_touch() } else { picture };
        let targets = self.painter.paint(&mut self.canvas, picture);
        self.presenter.mouse.set_targets(targets, (width as u32, height as u32));
        Some(self.scene())
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "KeyboardEvent")]
    pub type KeyboardEvent;
    #[wasm_bindgen(method, getter)]
    fn key(this: &KeyboardEvent) -> String;
    #[wasm_bindgen(method, getter)]
    fn code(this: &KeyboardEvent) -> String;
    #[wasm_bindgen(method, getter)]
    fn repeat(this: &KeyboardEvent) -> bool;
    #[wasm_bindgen(method, getter = timeStamp)]
    fn time(this: &KeyboardEvent) -> f64;
    #[wasm_bindgen(method, getter = shiftKey)]
    fn shift(this: &KeyboardEvent) -> bool;
    #[wasm_bindgen(method, getter = ctrlKey)]
    fn ctrl(this: &KeyboardEvent) -> bool;
    #[wasm_bindgen(method, getter = altKey)]
    fn alt(this: &KeyboardEvent) -> bool;
    #[wasm_bindgen(method, getter = metaKey)]
    fn meta(this: &KeyboardEvent) -> bool;
}

impl Page {
    fn point(&mut self, event: MouseEvent) {
        if self.presenter.point(&mut self.app, event) {
            self.after_input();
        }
    }

    fn pad(&mut self, slot: u8, event: Option<PadEvent>) {
        if event.is_some_and(|event| self.app.pad(slot, event)) {
            self.presenter.mouse.rest();
            self.after_input();
        }
    }

    fn after_input(&mut self) {
        self.presenter.has_changed = true;
        self.react();
    }

    fn react(&mut self) {
        let cues = self.presenter.react(&mut self.app);
        self.mixer.iter_mut().for_each(|mixer| mixer.play(&cues));
        match self.app.take_request() {
            Some(Request::Download { name, text }) => download(&name, &text),
            Some(Request::PickFile) => pick_file(),
            Some(Request::Copy(text)) => copy(&text),
            Some(Request::Paste) => paste(),
            None => {}
        }
    }

    fn scene(&self) -> String {
        let (app, view) = (&self.app, self.app.view());
        let rules = view.boards.first().filter(|_| app.is_in_play()).map(|it| it.game.rules());
        let allowed = ACTIONS.iter().filter(|it| rules.is_some_and(|rules| rules.allows(it.1)));
        let buttons = app
            .buttons()
            .into_iter()
            .map(|button| json!({ "label": button.label, "arrows": button.arrows }));
        let theme = app.themes().choose(&app.settings().theme, view.preset);
        let scene = json!({
            "actions": Vec::from_iter(allowed.map(|named| named.0)),
            "buttons": Vec::from_iter(buttons),
            "colours": theme.button_colours().map(rgba),
            "hasBoards": !view.boards.is_empty(),
            "wantsText": app.wants_text(),
            "isRunning": app.is_running(),
            "words": words(&view),
            "notice": view.notice.as_ref().map_or("", |notice| &notice.text),
        });
        scene.to_string()
    }
}

/// What a screen reader says: a panel's heading with its chosen row or all of them, or else the callout.
fn words(view: &View) -> String {
    let Some(panel) = &view.panel else {
        let state = if view.countdown.is_some() { "Get ready" } else { "Playing" };
        let state = if view.progress.is_some() { "Replay" } else { state };
        let state = if view.boards.iter().any(|it| it.pen.is_some()) { "Zen" } else { state };
        let about =
            view.boards.iter().take(1).flat_map(|it| [&it.caption].into_iter().chain(&it.callout));
        return about.fold(format!("{state}:"), |words, more| words + " " + more);
    };
    let is_said = |&(index, _): &(usize, _)| panel.selected.is_none_or(|row| row == index);
    let rows = panel.rows.iter().enumerate().filter(is_said).map(|(_, row)| row.join(" "));
    Vec::from_iter([panel.title.clone(), panel.subtitle.clone()].into_iter().chain(rows)).join("\n")
}
