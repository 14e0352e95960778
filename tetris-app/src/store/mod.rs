//! A player's files: saves, replays and the leaderboard.

mod destination;
pub mod envelope;
pub(crate) mod files;
mod identity;
pub mod outputs;
pub mod replays;
pub mod saves;
pub mod scores;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tetris_core::Game;
use tetris_core::rules::Preset;

const LOCK_PATIENCE: Duration = Duration::from_secs(20);

/// The folders that hold them. Nothing is created until something is written.
#[derive(Clone, Debug)]
pub struct Store {
    data: PathBuf,
    config: PathBuf,
}

impl Store {
    pub fn at(dir: PathBuf) -> Self {
        Self { data: dir.clone(), config: dir }
    }

    pub(crate) fn usual() -> Result<Self> {
        let dirs = directories::ProjectDirs::from("", "", "tetris")
            .context("there is no home folder for saves and scores; give --data-dir")?;
        Ok(Self { data: dirs.data_dir().into(), config: dirs.config_dir().into() })
    }

    pub(crate) fn settings_path(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    /// Holds off other writers until the result is dropped, or this process dies.
    ///
    /// The lock is on a file of its own, because the others are replaced by renaming.
    pub(crate) fn lock(&self) -> Result<File> {
        let lock = || {
            fs::create_dir_all(&self.data)?;
            let file = File::options().create(true).append(true).open(self.data.join(".lock"))?;
            let started = Instant::now();
            loop {
                match file.try_lock() {
                    Ok(()) => return Ok(file),
                    Err(TryLockError::Error(error)) => bail!(error),
                    Err(_) if started.elapsed() > LOCK_PATIENCE => {
                        bail!("another program keeps it locked")
                    }
                    Err(_) => std::thread::sleep(Duration::from_millis(2)),
                }
            }
        };
        lock().with_context(|| format!("cannot write in {}", self.data.display()))
    }
}

/// The preset's name, or `custom`.
pub fn rules_name(game: &Game) -> &'static str {
    Preset::of(game.rules()).map_or("custom", Preset::name)
}

/// A file name made of the time and the game. Nothing that a player typed is part of it.
fn file_name(kind: &str, game: &Game) -> String {
    let now = jiff::Timestamp::now();
    format!(
        "{kind}-{}-{}-{:016x}.json",
        now.strftime("%Y%m%d-%H%M%S%.3f"),
        rules_name(game),
        game.checksum()
    )
}

fn has_kind(path: &Path, kind: &str) -> bool {
    path.file_name()
        .and_then(|name| name.to_str()?.strip_prefix(kind))
        .is_some_and(|rest| rest.starts_with('-'))
}

/// A date as the player's clock shows it.
pub fn local_time(time: jiff::Timestamp) -> String {
    time.to_zoned(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
}
