//! A player's files: saves, replays and the leaderboard.

pub(crate) mod drills;
pub mod entry;
pub mod files;
pub mod history;
mod leaderboard;
pub mod menu;
pub(crate) mod names;
pub mod ranking;
mod rebuild;
pub mod replays;
pub mod saves;
pub mod scores;
pub mod window;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Error, Result};

use crate::platform::{FileInfo, Lock, Platform, Storage};

#[derive(Clone)]
pub struct Folders {
    pub data: PathBuf,
    pub settings: PathBuf,
    /// What `~` means in a path that the player types.
    pub home: Option<PathBuf>,
}

/// A player's folders on a platform. Nothing is created until something is written.
#[derive(Clone)]
pub struct Store {
    pub(crate) platform: Arc<dyn Platform>,
    pub(crate) folders: Folders,
    /// How long a write waits for another program to finish its own.
    lock_timeout: Duration,
    /// Its clones share them.
    warnings: Arc<Mutex<Vec<Error>>>,
}

/// Another program held the lock for longer than this one would wait.
#[derive(Debug, thiserror::Error)]
#[error("another program keeps it locked")]
pub(crate) struct Busy;

impl Store {
    pub fn new(platform: Arc<dyn Platform>, folders: Folders) -> Self {
        Self { platform, folders, lock_timeout: Duration::from_secs(20), warnings: Arc::default() }
    }

    /// The damage that was found and worked around since the last call, to tell the player.
    pub fn take_warnings(&self) -> Vec<Error> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn warn(&self, warning: Error) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(warning);
    }

    /// The same folders, where a write that would wait for the lock fails with [`Busy`].
    pub(crate) fn without_waiting(&self) -> Self {
        Self { lock_timeout: Duration::ZERO, ..self.clone() }
    }

    pub(crate) fn lock(&self) -> Result<Lock> {
        let folder = &self.folders.data;
        let lock = || anyhow::Ok(self.storage().lock(folder, self.lock_timeout)?.ok_or(Busy)?);
        lock().with_context(|| format!("cannot write in {}", folder.display()))
    }

    pub(crate) fn storage(&self) -> &dyn Storage {
        &*self.platform
    }

    pub(crate) fn exists(&self, path: &Path) -> bool {
        self.storage().info(path).is_ok()
    }

    /// Deletes a file at the player's request.
    pub(crate) fn delete(&self, path: &Path) -> Result<()> {
        self.storage().remove(path).with_context(|| format!("cannot delete {}", path.display()))
    }

    /// The files in a folder, newest first.
    pub(crate) fn list(&self, folder: &Path) -> Result<Vec<FileInfo>> {
        let files = self.storage().list(folder);
        let mut files = files.with_context(|| format!("cannot list {}", folder.display()))?;
        files.sort_unstable_by(|a, b| {
            (b.modified, b.path.as_os_str()).cmp(&(a.modified, a.path.as_os_str()))
        });
        Ok(files)
    }
}
