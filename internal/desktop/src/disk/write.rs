//! Writing so that a crash leaves the old file or the new one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::destination::Destination;

pub(super) const TEMPORARY: &str = ".tetris-writing-";

/// Replaces a file in one step, once its new contents are on the disk. Missing folders are made, a
/// link is followed, and a read-only file is refused. What is not an ordinary file is appended to.
pub(super) fn write(path: &Path, contents: &str) -> io::Result<()> {
    match Destination::of(path)? {
        Destination::StandardOutput => match append(io::stdout(), contents) {
            // A closed pipe, as after `| head`, is no error.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => result,
        },
        Destination::StandardError => append(io::stderr(), contents),
        // Windows opens its devices for plain writing only.
        Destination::Stream => {
            append(File::options().write(true).append(cfg!(unix)).open(path)?, contents)
        }
        Destination::File(file) => replace(&file, contents),
    }
}

/// Adds a line to a file, which is made if need be. A last line that a crash cut short is ended first.
pub(super) fn append_line(path: &Path, line: &str) -> io::Result<()> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let mut last = *b"\n";
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    append(&file, &format!("{}{line}", if last == *b"\n" { "" } else { "\n" }))?;
    flush_to_disk(&file)
}

fn append(mut stream: impl Write, contents: &str) -> io::Result<()> {
    stream.write_all(contents.as_bytes())?;
    stream.flush()
}

fn replace(path: &Path, contents: &str) -> io::Result<()> {
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    let (mut file, mut temporary) = temporary_in(folder)?.into_parts();
    if let Ok(existing) = fs::metadata(path) {
        file.set_permissions(existing.permissions())?;
    }
    file.write_all(contents.as_bytes())?;
    flush_to_disk(&file)?;
    drop(file);
    rename(&temporary, path)?;
    temporary.disable_cleanup(true);
    // This makes the new name last through a power cut. The file is in place even if it fails, as it
    // does on Windows, on some network disks, and in a folder that may be written but not read.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// A new hidden file, which is removed when it is dropped.
pub(super) fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(TEMPORARY).make_in(folder, |path| File::create_new(path))
}

/// A disk that has no way to flush is no error. On macOS, network disks refuse the full flush that
/// `sync_all` asks for, with a code that has no `ErrorKind`.
fn flush_to_disk(file: &File) -> io::Result<()> {
    const MACOS_NOT_SUPPORTED: i32 = 45;
    let unsupported = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
            || (cfg!(target_os = "macos") && error.raw_os_error() == Some(MACOS_NOT_SUPPORTED))
    };
    file.sync_all().or_else(|error| if unsupported(&error) { Ok(()) } else { Err(error) })
}

/// On Windows a virus scanner or an indexer may hold either file for a moment, so it is tried again.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let retries = if cfg!(windows) { 20 } else { 0 };
    (0..retries).fold(fs::rename(from, to), |result, _| {
        result.or_else(|_| {
            std::thread::sleep(Duration::from_millis(10));
            fs::rename(from, to)
        })
    })
}
