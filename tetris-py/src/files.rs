//! Reads and writes files. A failure names the file, and is an `OSError` if the system refused.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use pyo3::prelude::*;
use tetris_formats::internal::envelope::is_save_or_replay;
use tetris_formats::replay::ReplayFile;
use tetris_formats::{Error, rules, text};

use crate::arguments::wrong;

pub fn read_rules(path: &Path) -> PyResult<tetris_core::Rules> {
    parse(path, text::SMALL, rules::parse)
}

pub fn parse<T>(path: &Path, mebibytes: u64, parse: fn(&str) -> Result<T, Error>) -> PyResult<T> {
    let text = read(path, mebibytes).map_err(|error| os_error(path, error))?;
    text.and_then(|text| parse(&text))
        .map_err(|error| wrong(format!("{}: {error}", path.display())))
}

pub fn write_replay(path: &Path, replay: &ReplayFile, force: bool) -> PyResult<()> {
    let contents = replay.to_text().map_err(wrong)?;
    text::check_size(contents.len() as u64, text::LARGE)
        .map_err(|error| wrong(format!("cannot write {}: {error}", path.display())))?;
    write(path, &contents, force).map_err(|error| os_error(path, error))
}

fn os_error(path: &Path, error: io::Error) -> PyErr {
    io::Error::new(error.kind(), text::printable(&format!("{}: {error}", path.display()))).into()
}

fn read(path: &Path, mebibytes: u64) -> io::Result<Result<String, Error>> {
    let mut bytes = Vec::new();
    File::open(path)?.take((mebibytes << 20) + 1).read_to_end(&mut bytes)?;
    Ok(text::check_size(bytes.len() as u64, mebibytes).and_then(|()| text::decode(&bytes)))
}

/// A crash leaves the old file or the new one. A link is followed, and missing folders are made.
fn write(path: &Path, contents: &str, force: bool) -> io::Result<()> {
    let old = if path.try_exists()? { Some(fs::metadata(path)?) } else { None };
    let path = &match &old {
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        Some(old) if old.is_file() => {
            let is_ours = |text: String| is_save_or_replay(&text);
            if !force && old.len() > 0 && !read(path, text::LARGE)?.is_ok_and(is_ours) {
                let cause = "it is not a save or a replay; give another name, or force=True";
                return Err(io::Error::new(ErrorKind::AlreadyExists, cause));
            }
            path.canonicalize()?
        }
        None if !path.is_symlink() => std::path::absolute(path)?,
        // A pipe, a device or a link to nothing has no contents to keep.
        _ => {
            return File::options()
                .create(true)
                .append(true)
                .open(path)?
                .write_all(contents.as_bytes());
        }
    };
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
    file.write_all(contents.as_bytes())?;
    file.as_file().sync_data()?;
    Ok(file.into_temp_path().persist(path)?)
}
