//! Replay files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tetris_core::Game;
use tetris_formats::replay::ReplayFile;
use tetris_formats::tetrio::ImportedGame;

use super::{Store, files, names};
use crate::platform::{FileInfo, Storage};

/// How the name of a finished game's replay starts. Older versions named every replay so.
const FINISHED: &str = "replay";
const UNFINISHED: &str = "unfinished";

/// A replay file and its game as it ends, if it plays as it was recorded.
pub fn read_verified(storage: &dyn Storage, path: &Path) -> Result<(ReplayFile, Game)> {
    let recording: ReplayFile = files::read(storage, path)?;
    let game = recording.verify().with_context(|| path.display().to_string())?;
    Ok((recording, game))
}

impl Store {
    pub fn replay_folder(&self) -> PathBuf {
        self.folders.data.join("replays")
    }

    /// Every file among the replays, newest first.
    pub(crate) fn replays(&self) -> Result<Vec<FileInfo>> {
        self.list(&self.replay_folder())
    }

    pub(crate) fn read_replay(&self, path: &Path) -> Result<ReplayFile> {
        files::read(self.storage(), path)
    }

    /// The file that holds this recording of `game`, written now unless there is one. Its name
    /// follows from the game, so the folder is never searched. It never waits for another program.
    pub fn keep_replay(
        &self,
        recording: &ReplayFile,
        game: &Game,
        finished: bool,
    ) -> Result<PathBuf> {
        let kind = if finished { FINISHED } else { UNFINISHED };
        keep(
            self.storage(),
            &self.replay_folder(),
            &format!("{kind}-{}", names::of_game(game)),
            recording,
        )
    }
}

/// As [`Store::keep_replay`], in any folder.
pub fn keep_import(storage: &dyn Storage, folder: &Path, game: &ImportedGame) -> Result<PathBuf> {
    keep(storage, folder, &names::of_import(game), &game.file)
}

fn keep(
    storage: &dyn Storage,
    folder: &Path,
    stem: &str,
    recording: &ReplayFile,
) -> Result<PathBuf> {
    let exists = |path: &Path| storage.info(path).is_ok();
    // Other inputs can lead to the same game.
    let path = (1..).map(|number| names::numbered(folder, stem, number)).find(|path| {
        !exists(path)
            || files::read(storage, path).is_ok_and(|found: ReplayFile| found == *recording)
    });
    let path = path.context("no name is free")?;
    if !exists(&path) {
        files::write(storage, &path, recording)?;
    }
    Ok(path)
}

pub(crate) fn is_named_unfinished(path: &Path) -> bool {
    names::after_kind(path, UNFINISHED).is_some()
}

/// Whether the recording at `path`, which ends in `game`, was played to its end.
pub(crate) fn is_finished(path: &Path, recording: &ReplayFile, game: &Game) -> bool {
    let is_over = |game: &Game| game.check_game_over().is_some();
    // The winner of a match has a game that is not over, and version 1 has no other side to ask.
    is_over(game)
        || match &recording.rival {
            Some(rival) => rival.replay.verify().is_ok_and(|game| is_over(&game)),
            None => recording.unranked && names::after_kind(path, FINISHED).is_some(),
        }
}
