//! What the tests share.

// Each test file uses its own part of this.
#![allow(dead_code)]

pub mod driving;

use std::path::{Path, PathBuf};

use tetris_app::play::{Play, Recipe};
use tetris_app::store::Store;
use tetris_core::{Handling, Rules};
use tetris_desktop::Desktop;

/// A frozen file of this crate, or else of tetris-formats.
pub fn fixture(name: &str) -> PathBuf {
    let path = |folder| {
        Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join("tests/fixtures").join(name)
    };
    if path(".").exists() { path(".") } else { path("../../tetris-formats") }
}

pub fn store() -> (tempfile::TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Desktop::store_at(folder.path().into());
    (folder, store)
}

pub fn recipe(rules: Rules, seed: u64) -> Recipe {
    Recipe { seed: Some(seed), ..Recipe::new(rules) }
}

pub fn played(recipe: &Recipe, script: &str) -> Play {
    let mut play = recipe.start(Handling::new(), 0).unwrap();
    tetris_app::script::run(script, &mut play, |_| {}).unwrap();
    play
}

pub fn files(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.sort();
    files
}
