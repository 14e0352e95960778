//! Where a player's files are.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Error, Result};

const PATIENCE: Duration = Duration::from_secs(20);

/// The folders that hold a player's files. Nothing is created until something is written.
#[derive(Clone, Debug)]
pub struct Store {
    pub(super) data: PathBuf,
    config: PathBuf,
    /// How long a write waits for another program to finish its own.
    pub(super) patience: Duration,
    /// Its clones share them.
    warnings: Arc<Mutex<Vec<Error>>>,
}

impl Store {
    pub fn at(dir: PathBuf) -> Self {
        Self { data: dir.clone(), config: dir, patience: PATIENCE, warnings: Arc::default() }
    }

    pub(crate) fn usual() -> Result<Self> {
        let dirs = directories::ProjectDirs::from("", "", "tetris")
            .context("there is no home folder for saves and scores; give --data-dir")?;
        Ok(Self { config: dirs.config_dir().into(), ..Self::at(dirs.data_dir().into()) })
    }

    /// The damage that was found and worked around since the last call, to tell the player.
    pub fn take_warnings(&self) -> Vec<Error> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn warn(&self, warning: Error) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(warning);
    }

    /// The same folders, for a caller that must not wait: a write that would wait fails with `Busy`.
    pub(crate) fn impatient(&self) -> Self {
        Self { patience: Duration::ZERO, ..self.clone() }
    }

    pub(crate) fn settings_path(&self) -> PathBuf {
        self.config.join("settings.toml")
    }
}
