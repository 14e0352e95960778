//! Files into and out of a page, whose folders the player cannot reach, and the clipboard.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tetris_core::Game;
use tetris_formats::internal::envelope;
use tetris_formats::replay::ReplayFile;
use tetris_formats::text::{LARGE, SMALL};

use super::app::App;
use super::commands::{Choice, Command, choice, letter};
use super::context::{Context, Frontend};
use crate::play::Play;
use crate::settings::Settings;
use crate::store::menu::is_rules_name;
use crate::store::{Store, files, names};
use crate::theme::Themes;

/// What the app asks its frontend to do. Only a page is asked about files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Download {
        name: String,
        text: String,
    },
    /// Let the player choose a file, and give it to [`App::import_file`].
    PickFile,
    /// Put this on the clipboard.
    Copy(String),
    /// Give the clipboard's text to [`App::open_text`].
    Paste,
}

/// What a screen offers to download.
pub(super) enum Download<'a> {
    Stored(PathBuf),
    Save(&'a Play),
    /// With the game as it ends.
    Replay(&'a ReplayFile, &'a Game),
    Settings,
}

impl Download<'_> {
    fn request(self, store: &Store) -> Result<Request> {
        let named = |kind, game| format!("{kind}-{}.json", names::of_game(game));
        let (name, text) = match self {
            Self::Stored(path) => (file_name(&path), whole_text(store, &path, LARGE)?),
            Self::Save(play) => (named("save", play.game()), envelope::seal(play.save())?),
            Self::Replay(recording, end) => (named("replay", end), envelope::seal(recording)?),
            Self::Settings => (file_name(&store.settings_path()), store.read_settings()?.0),
        };
        Ok(Request::Download { name, text })
    }
}

impl App {
    pub fn take_request(&mut self) -> Option<Request> {
        self.context.request.take()
    }

    /// The clipboard's text: a board for the editor to open, or else text for a field.
    pub fn paste(&mut self, text: &str) {
        if self.is_editing() { self.open_text(text) } else { self.text(text) }
    }

    /// As [`App::open_file`], but settings, a theme or rules are also kept where a desktop has them.
    pub fn import_file(&mut self, path: &Path) {
        let kept = keep(&mut self.context, path);
        if self.context.report(kept) == Some(true) {
            self.open_file(path);
        }
    }

    pub(super) fn download_choice(&self) -> Option<Choice> {
        let context = &self.context;
        let label =
            match self.top().download(context).filter(|_| context.frontend == Frontend::Page)? {
                Download::Save(_) => "Download save",
                Download::Replay(..) => "Download replay",
                Download::Stored(_) | Download::Settings => "Download",
            };
        Some(choice(label, Command::Download, context.unclaimed(letter('d'))))
    }

    pub(super) fn download(&mut self) {
        let download = self.top().download(&self.context);
        let request = download.map(|it| it.request(&self.context.store)).transpose();
        self.context.request = self.context.report(request).flatten();
    }
}

/// Returns whether the file is still to be opened.
fn keep(context: &mut Context, path: &Path) -> Result<bool> {
    let (store, name) = (context.store.clone(), file_name(path));
    if !is_rules_name(&name) {
        return Ok(true);
    }
    let text = whole_text(&store, path, SMALL)?;
    if name.to_lowercase().starts_with("settings") {
        let settings = files::read_text(store.storage(), path, SMALL, Settings::parse)?;
        files::write_text(store.storage(), &store.settings_path(), &text)?;
        context.settings = settings;
        context.say("These are now your settings.");
        Ok(false)
    } else if tetris_formats::rules::parse(&text).is_ok() {
        context.report(files::write_text(store.storage(), &store.rules_folder().join(name), &text));
        Ok(true)
    } else if Themes::is_theme(&text) {
        let theme = Themes::keep(&store, path, &text)?;
        context.themes = Themes::load(&store);
        context.change_setting(&["window", "theme"], theme);
        Ok(false)
    } else {
        // Opening it names its mistake.
        Ok(true)
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

fn whole_text(store: &Store, path: &Path, mebibytes: u64) -> Result<String> {
    files::read_text(store.storage(), path, mebibytes, |text| anyhow::Ok(text.to_owned()))
}
