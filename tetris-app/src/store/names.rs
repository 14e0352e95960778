//! The names of the files that the game makes. Nothing that a player typed is part of one.

use std::path::{Path, PathBuf};

use tetris_core::Game;

use crate::text::rules_name;

/// A path that no file has yet, made of the kind of file, the time and the game.
pub(super) fn new_path(folder: &Path, kind: &str, game: &Game) -> PathBuf {
    let mut time = jiff::Timestamp::now();
    loop {
        let stamp = time.strftime("%Y%m%d-%H%M%S%.3f");
        let path = folder.join(format!("{kind}-{stamp}-{}{}", rules_name(game), ending(game)));
        if !path.exists() {
            return path;
        }
        time += jiff::SignedDuration::from_millis(1);
    }
}

/// How the names of this game's files end.
pub(super) fn ending(game: &Game) -> String {
    format!("-{:016x}.json", game.checksum())
}

/// The rest of the file's name, if it starts with this kind.
pub(super) fn after_kind<'a>(path: &'a Path, kind: &str) -> Option<&'a str> {
    path.file_name()?.to_str()?.strip_prefix(kind)?.strip_prefix('-')
}

pub(super) fn has_kind(path: &Path, kind: &str) -> bool {
    after_kind(path, kind).is_some()
}
