//! What a path that is to be written leads to, and so how it must be written.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{self, Component, Path, PathBuf, Prefix};

use super::identity::Identity;

/// As many links as Linux follows in one path.
const MOST_LINKS: usize = 40;

pub(super) enum Destination {
    /// Wherever standard output points, by any name. It is appended to.
    StandardOutput,
    /// Likewise for standard error.
    StandardError,
    /// A pipe, a device, or a descriptor such as `/dev/fd/3`. It is opened and appended to.
    Stream,
    /// An ordinary file, which need not exist. It is replaced in one step. The path is absolute and
    /// is not itself a link, so any link to the file stays a link.
    File(PathBuf),
}

impl Destination {
    /// Refuses a folder, and whatever is marked read-only, even for a user who could override that.
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        if is_windows_device(path) {
            return Ok(Self::Stream);
        }
        match Identity::of(path) {
            None => {}
            file if file == Identity::of_stream(io::stdout()) => return Ok(Self::StandardOutput),
            file if file == Identity::of_stream(io::stderr()) => return Ok(Self::StandardError),
            Some(_) => {}
        }
        let existing = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            found => Some(found?),
        };
        let target = follow_links(path)?;
        match existing {
            Some(found) if found.is_dir() => Err(io::Error::other("it is a folder")),
            Some(found) if found.permissions().readonly() => {
                Err(io::Error::other("it is read-only"))
            }
            Some(_) if is_descriptor(&target) => {
                // A descriptor's own entry shows how it was opened.
                match fs::symlink_metadata(&target)?.permissions().readonly() {
                    true => Err(io::Error::other("it is open only for reading")),
                    false => Ok(Self::Stream),
                }
            }
            Some(found) if !found.is_file() => Ok(Self::Stream),
            None if is_descriptor(&target) => Err(io::Error::other("it is not an open descriptor")),
            _ => Ok(Self::File(target)),
        }
    }
}

/// The end of a chain of links, whether or not anything is there. It stops at a descriptor, which on
/// Linux looks like a link to the file that is open.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        if !ends_in_a_name(&path) {
            return Err(io::Error::other("it names a folder, not a file"));
        }
        path = path::absolute(path)?;
        if !path.is_symlink() || is_descriptor(&path) {
            return Ok(path);
        }
        let target = fs::read_link(&path)?;
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("it leads through too many links"))
}

/// False for `saves/`, `saves/.` and `saves/..`.
fn ends_in_a_name(path: &Path) -> bool {
    let text = path.as_os_str().as_encoded_bytes();
    path.file_name().is_some_and(|name| text.ends_with(name.as_encoded_bytes()))
}

fn is_descriptor(path: &Path) -> bool {
    path.parent().and_then(|folder| fs::canonicalize(folder).ok()).is_some_and(|folder| {
        folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
    })
}

/// `NUL`, `CON`, `\\.\pipe\name` and the like, which are known by name because they have no metadata.
/// `\\.\C:\name` is an ordinary file.
fn is_windows_device(path: &Path) -> bool {
    path::absolute(path).is_ok_and(|path| match path.components().next() {
        Some(Component::Prefix(prefix)) => {
            matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
        }
        _ => false,
    })
}
