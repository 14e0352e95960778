//! Saved games.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use tetris_formats::save::Save;

use super::envelope;
use super::files::{self, Listed};
use super::{Store, names};
use crate::play::Play;

pub fn read(path: &Path) -> Result<Play> {
    envelope::read::<Save>(path).map(Play::from)
}

pub fn write(path: &Path, play: &Play) -> Result<()> {
    envelope::write(path, play.save())
}

/// How many bytes its save would have.
pub fn size(play: &Play) -> Result<u64> {
    Ok(play.save().to_text()?.len() as u64)
}

/// Why a save was made. Its file's name starts with the kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The player made it, named it, or brought it from elsewhere. Only the player removes it.
    ByHand,
    /// It is renewed during play, and deleted when its game ends.
    Automatic,
    /// Its game was restarted. It becomes automatic when it is loaded.
    PutAside,
}

impl Kind {
    /// The kind of a file in the folder of saves.
    pub(crate) fn of(path: &Path) -> Self {
        let named = |kind: &Self| names::is_save_name(path, kind.prefix());
        [Self::Automatic, Self::PutAside].into_iter().find(named).unwrap_or(Self::ByHand)
    }

    fn prefix(self) -> &'static str {
        match self {
            Self::ByHand => "save",
            Self::Automatic => "auto",
            Self::PutAside => "aside",
        }
    }
}

/// A save's file as this program last saw it.
#[derive(Clone, Debug)]
pub(crate) struct SaveFile {
    path: PathBuf,
    size_and_date: Option<(u64, SystemTime)>,
}

impl SaveFile {
    fn at(path: &Path) -> Self {
        let metadata = fs::metadata(path).ok();
        let size_and_date = metadata.and_then(|file| Some((file.len(), file.modified().ok()?)));
        Self { path: path.into(), size_and_date }
    }

    pub(crate) fn write(path: &Path, play: &Play) -> Result<Self> {
        write(path, play).map(|()| Self::at(path))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is still there, and no other program has written it since.
    pub(crate) fn is_unchanged(&self) -> bool {
        self.size_and_date.is_some() && self.size_and_date == Self::at(&self.path).size_and_date
    }

    /// A save that cannot be removed does no harm, so this cannot fail.
    pub(crate) fn remove_if_unchanged(&self) {
        if self.is_unchanged() {
            _ = fs::remove_file(&self.path);
        }
    }
}

impl Store {
    fn save_folder(&self) -> PathBuf {
        self.data.join("saves")
    }

    /// Every file among the saves, newest first.
    pub(crate) fn saves(&self) -> Result<Vec<Listed>> {
        files::list(&self.save_folder())
    }

    /// Whether this file is in the folder of saves, however its path is spelt.
    pub(crate) fn lists_save(&self, path: &Path) -> bool {
        let folder =
            std::path::absolute(path).ok().and_then(|path| path.parent()?.canonicalize().ok());
        folder.is_some() && folder == self.save_folder().canonicalize().ok()
    }

    /// Writes a new file, so that no other game's save is ever replaced.
    pub(crate) fn new_save(&self, play: &Play, kind: Kind) -> Result<SaveFile> {
        SaveFile::write(
            &names::new_save_path(&self.save_folder(), kind.prefix(), play.game()),
            play,
        )
    }

    /// The file and kind of a save that is being loaded. One that was put aside is in play again, so
    /// it becomes automatic.
    pub(crate) fn adopt_save(&self, path: &Path) -> (SaveFile, Kind) {
        // A link is followed, so that the file itself is what goes when its game ends.
        let path = &path.canonicalize().unwrap_or_else(|_| path.into());
        if !self.lists_save(path) {
            return (SaveFile::at(path), Kind::ByHand);
        }
        if Kind::of(path) == Kind::PutAside
            && let Some(rest) = names::after_kind(path, Kind::PutAside.prefix())
        {
            let renamed = path.with_file_name(format!("{}-{rest}", Kind::Automatic.prefix()));
            if !renamed.exists() && fs::rename(path, &renamed).is_ok() {
                return (SaveFile::at(&renamed), Kind::Automatic);
            }
        }
        (SaveFile::at(path), Kind::of(path))
    }

    /// Deletes a save of any kind, at the player's request.
    pub(crate) fn delete_save(&self, path: &Path) -> Result<()> {
        fs::remove_file(path).with_context(|| format!("cannot delete {}", path.display()))
    }
}
