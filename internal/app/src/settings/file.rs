//! Reads and edits the player's settings.toml.

use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Value};

use super::edit;
use super::parse::{self, DEFAULT_FILE};
use super::values::Settings;
use crate::store::lock::Busy;
use crate::store::{Store, files};
use crate::text;

/// The file's text, if it has no mistake, and what it says.
fn read(path: &Path) -> Result<(String, Settings)> {
    if !path.try_exists().with_context(|| path.display().to_string())? {
        return Ok((DEFAULT_FILE.into(), Settings::default()));
    }
    text::read_file(path, text::SMALL, |text| {
        Settings::parse(text).map(|settings| (text.into(), settings))
    })
}

impl Store {
    pub fn settings(&self) -> Result<Settings> {
        read(&self.settings_path()).map(|(_, settings)| settings)
    }

    /// Writes the commented file if there is none, so that the player has one to edit.
    pub(crate) fn create_settings(&self) -> Result<()> {
        let path = self.settings_path();
        if path.exists() {
            return Ok(());
        }
        // A program that holds the lock may be writing the file, and this one can do without it.
        match self.impatient().lock() {
            Ok(_lock) if !path.exists() => files::write(&path, DEFAULT_FILE),
            Err(error) if !error.is::<Busy>() => Err(error),
            _ => Ok(()),
        }
    }

    /// Changes one value, and returns the settings as they now are.
    pub fn change_setting(&self, path: &[&str], value: Value) -> Result<Settings> {
        self.change_settings(&[(path.to_vec(), value)])
    }

    /// Makes all of the changes, or none. Comments and other programs' changes are kept; a file with
    /// a mistake is left alone.
    pub(crate) fn change_settings(&self, changes: &[(Vec<&str>, Value)]) -> Result<Settings> {
        let _lock = self.lock()?;
        let file = self.settings_path();
        let before = read(&file)?.0;
        let mut document: DocumentMut = before.parse()?;
        for (path, value) in changes {
            edit::set(&mut document, &parse::spelling(&before, path)?, value.clone());
        }
        let text = document.to_string();
        let settings = Settings::parse(&text).context("the change was refused")?;
        files::write(&file, &text).map(|()| settings)
    }
}
