//! What every screen can reach: the player's files and settings, and a way to say something.

use std::time::Duration;

use anyhow::Result;
use tetris_core::{Event, Player};

use super::Frontend;
use super::commands::{Choice, Command, choice};
use crate::settings::{Control, Settings};
use crate::store::Store;
use crate::text::describe;
use crate::view::Notice;

pub(super) struct Context {
    pub(super) frontend: Frontend,
    pub(super) store: Store,
    pub(super) settings: Settings,
    pub(super) tbp: Option<String>,
    /// Whether the latest input came from a gamepad.
    pub(super) using_pad: bool,
    /// With the time that it has left.
    pub(super) notice: Option<(Notice, Duration)>,
    /// Each different error so far, to repeat once the screen is gone.
    pub(super) errors: Vec<String>,
    pub(super) events: Vec<(Player, Event)>,
}

impl Context {
    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.notice = Some((Notice { text: text.into(), is_error: false }, Duration::from_secs(3)));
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

    pub(super) fn change_setting(&mut self, path: &[&str], value: impl Into<toml_edit::Value>) {
        if let Some(settings) = self.report(self.store.change_setting(path, value.into())) {
            self.settings = settings;
        }
    }

    /// A choice on the keys that the player has bound to a control, and some others.
    pub(super) fn bound(
        &self,
        label: &'static str,
        command: Command,
        control: Control,
        others: &[crate::keys::Key],
    ) -> Choice {
        choice(label, command, self.settings.bindings.keys(control).chain(others.iter().copied()))
    }

    pub(super) fn quit_choice(&self) -> Choice {
        self.bound("Quit", Command::Quit, Control::Quit, &[])
    }

    /// Why handling does nothing here, if it does nothing.
    pub(super) fn handling_note(&self) -> Option<String> {
        match self.frontend {
            Frontend::Terminal { key_releases: false } => Some(
                "No key releases in this terminal: a key is one action, and handling is off."
                    .into(),
            ),
            Frontend::Terminal { key_releases: true } => {
                Some("This terminal reports key releases, so held keys work.".into())
            }
            Frontend::Window => None,
        }
    }
}
