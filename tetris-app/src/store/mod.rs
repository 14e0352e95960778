//! A player's files: saves, replays and the leaderboard.

mod dates;
mod destination;
pub mod envelope;
pub(crate) mod files;
mod identity;
mod leaderboard;
pub(crate) mod lock;
mod names;
pub mod outputs;
mod pruning;
pub mod ranking;
pub mod replays;
pub mod saves;
pub mod scores;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use tetris_core::Game;
use tetris_core::rules::Preset;

const PATIENCE: Duration = Duration::from_secs(20);

/// The folders that hold them. Nothing is created until something is written.
#[derive(Clone, Debug)]
pub struct Store {
    data: PathBuf,
    config: PathBuf,
    /// How long a write waits for another program to finish its own.
    patience: Duration,
}

impl Store {
    pub fn at(dir: PathBuf) -> Self {
        Self { data: dir.clone(), config: dir, patience: PATIENCE }
    }

    pub(crate) fn usual() -> Result<Self> {
        let dirs = directories::ProjectDirs::from("", "", "tetris")
            .context("there is no home folder for saves and scores; give --data-dir")?;
        Ok(Self {
            data: dirs.data_dir().into(),
            config: dirs.config_dir().into(),
            patience: PATIENCE,
        })
    }

    pub(crate) fn settings_path(&self) -> PathBuf {
        self.config.join("settings.toml")
    }
}

/// The preset's name, or `custom`.
pub fn rules_name(game: &Game) -> &'static str {
    Preset::of(game.rules()).map_or("custom", Preset::name)
}

/// A date as the player's clock shows it.
pub fn local_time(time: jiff::Timestamp) -> String {
    time.to_zoned(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
}
