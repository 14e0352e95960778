//! Saved games.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use super::envelope::{self, Format};
use super::{Store, file_name, files, has_kind};
use crate::play::Play;

/// Made on leaving a game, and replaced as that game goes on. Other saves are never removed.
const AUTOMATIC: &str = "auto";

impl Format for Play {
    const NAME: &'static str = "save";

    fn validate(&self) -> Result<()> {
        self.check()
    }
}

pub fn read(path: &Path) -> Result<Play> {
    envelope::read(path)
}

pub fn write(path: &Path, play: &mut Play) -> Result<()> {
    // Brings the replays up to date.
    play.replays();
    envelope::write(path, play)
}

pub(crate) fn is_automatic(path: &Path) -> bool {
    has_kind(path, AUTOMATIC)
}

impl Store {
    /// Writes a new file, so that no other game's save is ever replaced.
    pub(crate) fn save(&self, play: &mut Play, automatic: bool) -> Result<PathBuf> {
        let folder = self.data.join("saves");
        let path = folder.join(file_name(if automatic { AUTOMATIC } else { "save" }, play.game()));
        files::sweep(&folder);
        write(&path, play).map(|()| path)
    }

    /// Every file among the saves, newest first.
    pub(crate) fn saves(&self) -> Vec<(PathBuf, SystemTime)> {
        files::list(&self.data.join("saves"))
    }
}
