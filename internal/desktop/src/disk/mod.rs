//! The app's storage, on the file system.

mod destination;
mod identity;
mod lock;
pub mod outputs;
mod write;

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tetris_app::platform::{FileInfo, Lock, Storage};

use crate::Desktop;

impl Storage for Desktop {
    /// Hidden files are left out. On the way it removes what writers that were killed long ago left behind.
    fn list(&self, folder: &Path) -> io::Result<Vec<FileInfo>> {
        let entries = match fs::read_dir(folder) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(Vec::new());
            }
            entries => entries?,
        };
        let mut files = Vec::new();
        for entry in entries {
            let entry = entry?;
            let (name, path) = (entry.file_name(), entry.path());
            let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
            let file = match if is_link { fs::metadata(&path) } else { entry.metadata() } {
                // It has just been removed, or is a link that leads to no file.
                Err(error) if is_link || error.kind() == ErrorKind::NotFound => continue,
                metadata => file_info(path, metadata?)?,
            };
            if file.is_file && !name.as_encoded_bytes().starts_with(b".") {
                files.push(file);
            } else if name.as_encoded_bytes().starts_with(write::TEMPORARY.as_bytes())
                && file.modified.elapsed().is_ok_and(|age| age > Duration::from_secs(3600))
            {
                // One that cannot be removed is in nobody's way.
                _ = fs::remove_file(file.path);
            }
        }
        Ok(files)
    }

    fn info(&self, path: &Path) -> io::Result<FileInfo> {
        file_info(path.into(), fs::metadata(path)?)
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(most).read_to_end(&mut bytes).map(|_| bytes)
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        write::write(path, text)
    }

    fn append_line(&self, path: &Path, line: &str) -> io::Result<()> {
        write::append_line(path, line)
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::copy(from, to).map(drop)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        write::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn lock(&self, folder: &Path, timeout: Duration) -> io::Result<Option<Lock>> {
        Ok(lock::Lock::take(folder, timeout)?.map(|lock| Box::new(lock) as Lock))
    }
}

fn file_info(path: PathBuf, found: Metadata) -> io::Result<FileInfo> {
    Ok(FileInfo { path, modified: found.modified()?, size: found.len(), is_file: found.is_file() })
}
