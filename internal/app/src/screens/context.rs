//! What every screen can reach: the player's files, settings and keys, and the notice.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use anyhow::{Result, ensure};
use tetris_core::rules::Preset;
use tetris_core::{Event, Player};
use tetris_formats::internal::wording::shortened;
use tetris_formats::save::Opponent;
use tetris_formats::text::printable;
use toml_edit::Value;

use super::commands::{Choice, Command, choice, letter, pad};
use super::transfer::Request;
use crate::keyboard::Keyboard;
use crate::keys::{Key, PadButton};
use crate::pad::Pads;
use crate::play::{Play, Recipe};
use crate::settings::{Control, Settings};
use crate::store::{Busy, Store};
use crate::text::describe;
use crate::theme::Themes;
use crate::view::{Hint, Notice};

/// Which kind of frontend an [`App`](crate::App) serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frontend {
    Terminal,
    Window,
    /// A web page. It cannot end itself, and the player cannot reach its folders.
    Page,
}

/// A write that needs the data folder's lock. It is run again if it found the folder locked.
type Write = Box<dyn Fn(&Store, &mut Settings) -> Result<()>>;

pub(super) struct Context {
    pub(super) frontend: Frontend,
    pub(super) store: Store,
    pub(super) settings: Settings,
    pub(super) themes: Themes,
    /// That of the game that is on the screen, or was last, or is chosen in the title. Custom rules have none.
    pub(super) preset: Option<Preset>,
    pub(super) keyboard: Keyboard,
    pub(super) pads: Pads,
    /// What is printed on a key, where that is not its name.
    pub(super) key_labels: HashMap<Key, String>,
    pub(super) tbp: Option<String>,
    /// Gives each new game its seed.
    pub(super) seeds: Box<dyn FnMut() -> u64>,
    /// Whether the latest input came from a gamepad.
    pub(super) using_pad: bool,
    /// Whether the player has buttons on the screen in place of keys.
    pub(super) using_touch: bool,
    /// Whether the top screen was opened from another, and not from the title.
    pub(super) is_nested: bool,
    /// What an input method is composing, which is not yet typed.
    pub(super) composing: String,
    /// Each different error so far, to repeat once the screen is gone.
    pub(super) errors: Vec<String>,
    pub(super) events: Vec<(Player, Event)>,
    pub(super) request: Option<Request>,
    /// The notice on the screen, and how much longer it stays.
    notice: Option<(Notice, Duration)>,
    /// Whether the latest attempt that [`Context::report_mistake`] saw was a mistake.
    shows_mistake: bool,
    /// While another program holds the lock they wait here, in order, so that the screen stays alive.
    writes: VecDeque<Write>,
}

impl Context {
    pub(super) fn new(frontend: Frontend, store: Store, tbp: Option<String>) -> Self {
        let platform = store.platform.clone();
        let mut context = Self {
            frontend,
            themes: Themes::load(&store),
            preset: None,
            store,
            settings: Settings::default(),
            keyboard: Keyboard::new(frontend != Frontend::Terminal),
            pads: Pads::default(),
            key_labels: HashMap::new(),
            tbp,
            seeds: Box::new(move || platform.seed()),
            using_pad: false,
            using_touch: false,
            is_nested: false,
            composing: String::new(),
            errors: Vec::new(),
            events: Vec::new(),
            request: None,
            notice: None,
            shows_mistake: false,
            writes: VecDeque::new(),
        };
        let settings = context.store.create_settings().and_then(|()| context.store.settings());
        context.settings = context.report(settings).unwrap_or_default();
        context
    }

    pub(super) fn start(&mut self, recipe: &Recipe) -> Result<Play> {
        Ok(recipe.start(self.settings.handling_under(&recipe.rules), (self.seeds)())?)
    }

    /// Lets real time pass: a notice fades, and waiting writes are tried again. Returns whether the
    /// view may have changed.
    pub(super) fn advance(&mut self, elapsed: Duration) -> bool {
        self.keyboard.advance(elapsed);
        let before = self.notice();
        self.notice = self
            .notice
            .take()
            .and_then(|(notice, left)| Some((notice, left.checked_sub(elapsed)?)));
        let was_waiting = self.is_waiting();
        self.try_writes();
        before != self.notice() || was_waiting != self.is_waiting()
    }

    pub(super) fn notice(&self) -> Option<Notice> {
        let waiting = || Notice {
            text: "Waiting for another program to unlock the data folder…".into(),
            is_error: false,
        };
        self.notice.as_ref().map(|(notice, _)| notice.clone()).or(self.is_waiting().then(waiting))
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.notice = Some((Notice { text: text.into(), is_error: false }, Duration::from_secs(3)));
        self.shows_mistake = false;
    }

    /// Shows an error, if there is one, and carries on.
    pub(super) fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        let text = match result {
            Ok(value) => return Some(value),
            Err(error) => describe(&error),
        };
        if !self.errors.contains(&text) {
            self.errors.push(text.clone());
        }
        self.notice = Some((Notice { text, is_error: true }, Duration::from_secs(10)));
        None
    }

    /// Shows a mistake that the player can put right at once. It goes when they have, and is not
    /// repeated at the end.
    pub(super) fn report_mistake<T>(&mut self, result: Result<T>) -> Option<T> {
        let errors = self.errors.len();
        if std::mem::replace(&mut self.shows_mistake, result.is_err()) {
            self.notice = None;
        }
        let value = self.report(result);
        self.errors.truncate(errors);
        value
    }

    /// Makes a write that needs the data folder's lock: now, or as soon as the lock is free. Returns
    /// false if it has failed.
    pub(super) fn write(
        &mut self,
        write: impl Fn(&Store, &mut Settings) -> Result<()> + 'static,
    ) -> bool {
        self.writes.push_back(Box::new(write));
        self.try_writes()
    }

    /// Whether a write is waiting for the lock.
    pub(super) fn is_waiting(&self) -> bool {
        !self.writes.is_empty()
    }

    /// Waits for the writes that are left, and gives up at the first that times out on the lock.
    pub(super) fn finish_writes(&mut self) {
        while let Some(write) = self.writes.pop_front() {
            let result = write(&self.store, &mut self.settings);
            if result.as_ref().is_err_and(|error| error.is::<Busy>()) {
                self.writes.clear();
            }
            self.report(result);
        }
        self.report_warnings();
    }

    /// Makes the writes that need not wait. Returns false if one has failed.
    fn try_writes(&mut self) -> bool {
        let mut errors = Vec::new();
        while let Some(write) = self.writes.front() {
            match write(&self.store.without_waiting(), &mut self.settings) {
                Err(error) if error.is::<Busy>() => break,
                result => errors.extend(result.err()),
            }
            self.writes.pop_front();
        }
        self.report_warnings();
        let all_well = errors.is_empty();
        errors.into_iter().for_each(|error| _ = self.report::<()>(Err(error)));
        all_well
    }

    pub(super) fn report_warnings(&mut self) {
        for warning in self.store.take_warnings() {
            self.report::<()>(Err(warning));
        }
    }

    pub(super) fn change_setting(&mut self, path: &[&'static str], value: impl Into<Value>) {
        self.change_settings(vec![(path.to_vec(), value.into())]);
    }

    /// Makes all of the changes, or none.
    pub(super) fn change_settings(&mut self, changes: Vec<(Vec<&'static str>, Value)>) {
        self.write(move |store, settings| {
            store.change_settings(&changes).map(|new| *settings = new)
        });
    }

    /// A choice on the keys that the player has bound to a control, and some others.
    pub(super) fn bound(
        &self,
        label: &'static str,
        command: Command,
        control: Control,
        others: &[Key],
    ) -> Choice {
        choice(label, command, self.settings.bindings.keys(control).chain(others.iter().copied()))
    }

    pub(super) fn review_choice(&self, label: &'static str, button: PadButton) -> Choice {
        choice(label, Command::Review, self.unclaimed(letter('r')).chain([pad(button)]))
    }

    pub(super) fn quit_choice(&self) -> Choice {
        self.bound("Quit", Command::Quit, Control::Quit, &[])
    }

    /// The key, unless the player has bound it to something that works outside play.
    pub(super) fn unclaimed(&self, key: Key) -> impl Iterator<Item = Key> + use<> {
        let works = |control| {
            matches!(control, Control::Pause | Control::Restart | Control::Quit | Control::Mute)
        };
        (!self.settings.bindings.controls(key).any(works)).then_some(key).into_iter()
    }

    pub(super) fn is_bound(&self, key: Key) -> bool {
        self.settings.bindings.uses(key)
    }

    /// A key's name, as the player finds it on the keyboard.
    pub(super) fn key_name(&self, key: Key) -> String {
        self.key_labels.get(&key).cloned().unwrap_or_else(|| key.to_string())
    }

    /// A line of help, unless there are no keys.
    pub(super) fn hint(&self, keys: impl Iterator<Item = Key>, label: &str) -> Option<Hint> {
        let name = |key| match key {
            Key::Left | Key::Pad(_, PadButton::Left) => "←".into(),
            Key::Right | Key::Pad(_, PadButton::Right) => "→".into(),
            Key::Up | Key::Pad(_, PadButton::Up) => "↑".into(),
            Key::Down | Key::Pad(_, PadButton::Down) => "↓".into(),
            key => self.key_name(key),
        };
        let mut keys: Vec<_> = keys.map(name).collect();
        if keys.len() > 1 && matches!((&*keys[0], &*keys[1]), ("←", "→") | ("↑", "↓")) {
            let opposite = keys.remove(1);
            keys[0] += &format!(" {opposite}");
        }
        (!keys.is_empty()).then(|| Hint { keys, label: label.into(), is_button: false })
    }

    /// What follows the text in a field.
    pub(super) fn cursor(&self) -> String {
        match &*self.composing {
            "" => "_".into(),
            composing => format!("[{}]_", shortened(&printable(composing), 12)),
        }
    }

    /// Whether held keys work in this terminal.
    pub(super) fn handling_note(&self) -> Option<String> {
        let note = match (self.frontend, self.keyboard.reports_releases) {
            (Frontend::Window | Frontend::Page, _) => return None,
            (Frontend::Terminal, true) => "This terminal reports key releases, so held keys work.",
            (Frontend::Terminal, false) => {
                "No key releases seen yet, so a key is one action and DAS, ARR and SDF are off."
            }
        };
        Some(note.into())
    }

    /// Two people need key releases, and a second set of keys that a terminal cannot hold at once.
    pub(super) fn check_opponent(&self, opponent: Option<Opponent>) -> Result<()> {
        ensure!(
            opponent != Some(Opponent::Human) || self.frontend != Frontend::Terminal,
            "two people can play only in the window, tetris-sdl"
        );
        Ok(())
    }
}
