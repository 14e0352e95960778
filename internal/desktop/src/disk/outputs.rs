//! Checks the files that a command was told to write, before it does its work.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tetris_app::store::files;
use tetris_formats::internal::envelope::is_save_or_replay;
use tetris_formats::text::LARGE;

use super::destination::Destination;
use super::identity::Identity;
use super::write::{folder_of, temporary_in};
use crate::Desktop;

/// Fails if the path could not be written now. No file is changed, but a missing folder is made.
pub fn check(path: &Path) -> Result<()> {
    let check = || match Destination::of(path)? {
        Destination::StandardOutput | Destination::StandardError => Ok(()),
        // Opening a pipe would wait for its reader, and closing it would tell the reader to stop.
        Destination::Stream if may_be_pipe(path) => Ok(()),
        Destination::Stream => try_opening(path),
        Destination::File(file) if file.exists() => try_opening(&file).and(check_folder(&file)),
        Destination::File(file) => check_folder(&file),
    };
    check().with_context(|| format!("cannot write {}", path.display()))
}

/// Whether writing `output` would lose a file that is not empty, and is no save or replay.
pub fn replaces_other_file(output: &Path) -> bool {
    let Ok(Destination::File(file)) = Destination::of(output) else { return false };
    fs::metadata(&file).is_ok_and(|found| found.len() > 0)
        && !files::read_text(&Desktop, &file, LARGE, |text| anyhow::Ok(is_save_or_replay(text)))
            .is_ok_and(|is_ours| is_ours)
}

/// Whether writing `output` would replace the file at `input`.
pub fn replaces(output: &Path, input: &Path) -> bool {
    replaced_file(output).is_some_and(|file| Some(file) == Identity::of(input))
}

/// Whether writing `output` would replace the file that standard input comes from.
pub fn replaces_standard_input(output: &Path) -> bool {
    replaced_file(output).is_some_and(|file| Some(file) == Identity::of_stream(io::stdin()))
}

/// Whether writing both would lose one of them. Standard output and devices can take both.
pub fn clash(first: &Path, second: &Path) -> bool {
    let same = |a: &Path, b: &Path| Identity::of(a).is_some_and(|a| Some(a) == Identity::of(b));
    match (Destination::of(first), Destination::of(second)) {
        (Ok(Destination::File(a)), Ok(Destination::File(b))) if !a.exists() && !b.exists() => {
            same(folder_of(&a), folder_of(&b)) && same_name(&a, &b)
        }
        (Ok(Destination::File(_)), _) | (_, Ok(Destination::File(_))) => same(first, second),
        // A named pipe's reader stops after the first.
        (Ok(Destination::Stream), Ok(Destination::Stream)) => {
            cfg!(unix) && may_be_pipe(first) && same(first, second)
        }
        _ => false,
    }
}

fn replaced_file(output: &Path) -> Option<Identity> {
    match Destination::of(output) {
        Ok(Destination::File(file)) => Identity::of(&file),
        _ => None,
    }
}

/// The usual disks of Windows and macOS ignore letter case.
fn same_name(a: &Path, b: &Path) -> bool {
    let folded = |path: &Path| path.file_name().map(|name| name.to_string_lossy().to_lowercase());
    a.file_name() == b.file_name()
        || (cfg!(any(windows, target_os = "macos")) && folded(a) == folded(b))
}

fn try_opening(path: &Path) -> Result<()> {
    File::options().write(true).open(path)?;
    Ok(())
}

fn check_folder(file: &Path) -> Result<()> {
    let folder = folder_of(file);
    if !folder.exists() {
        // A missing folder is made, if the folder that would hold it can be written in.
        let made = if folder_of(folder) == folder { Ok(()) } else { check_folder(folder) };
        (made.and_then(|()| Ok(fs::create_dir_all(folder)?))).with_context(|| {
            format!("the folder {} does not exist, and cannot be made", folder.display())
        })?;
    }
    let found = fs::metadata(folder)?;
    // On Windows a folder's read-only mark does not stop writing, and Documents has it.
    let read_only = cfg!(unix) && found.permissions().readonly();
    ensure!(!read_only, "the folder {} is read-only", folder.display());
    // A trial write is the only way to detect another user's folder, or a read-only disk.
    temporary_in(folder)
        .map(drop)
        .with_context(|| format!("no file can be made in the folder {}", folder.display()))
}

#[cfg(unix)]
fn may_be_pipe(stream: &Path) -> bool {
    use std::os::unix::fs::FileTypeExt;
    fs::metadata(stream).is_ok_and(|found| found.file_type().is_fifo())
}

/// On Windows even asking for a pipe's metadata connects to it.
#[cfg(not(unix))]
fn may_be_pipe(_stream: &Path) -> bool {
    true
}
