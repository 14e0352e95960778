//! Writing so that a crash leaves the old file or the new one, and listing what is there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

const TEMPORARY: &str = ".tetris-writing-";

/// Replaces a file in one step, once its new contents are on the disk. Missing folders are made.
pub(crate) fn write(path: &Path, contents: &str) -> Result<()> {
    replace(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, contents: &str) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe must not be renamed over.
        return File::options().write(true).open(path)?.write_all(contents.as_bytes());
    }
    // A link keeps pointing at the file.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new()
        .prefix(TEMPORARY)
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file_mut().write_all(contents.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}

/// The files in a folder, newest first. A missing folder has none.
pub(crate) fn list(folder: &Path) -> Vec<(PathBuf, SystemTime)> {
    let mut files: Vec<_> = entries(folder).filter(|(path, _)| !starts_with(path, ".")).collect();
    files.sort_by(|(a, a_time), (b, b_time)| (b_time, b).cmp(&(a_time, a)));
    files
}

/// Removes what writers that were killed long ago left behind.
pub(crate) fn sweep(folder: &Path) {
    for (path, modified) in entries(folder) {
        if starts_with(&path, TEMPORARY)
            && modified.elapsed().is_ok_and(|age| age > Duration::from_secs(3600))
        {
            _ = fs::remove_file(path);
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = (PathBuf, SystemTime)> {
    fs::read_dir(folder).into_iter().flatten().filter_map(|entry| {
        let path = entry.ok()?.path();
        let modified = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?.modified().ok()?;
        Some((path, modified))
    })
}

fn starts_with(path: &Path, prefix: &str) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(prefix.as_bytes()))
}
