//! Taking turns with other programs that use the same folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// No writer holds the lock this long, so an older marker was left by one that was killed.
const STALE: Duration = Duration::from_secs(10);

/// Holds off other writers until it is dropped, or this process dies.
pub(super) enum Lock {
    System(File),
    /// A file that exists only while the lock is held.
    Marker(PathBuf),
}

impl Lock {
    /// The lock is on a file of its own, because the others are replaced by renaming.
    pub(super) fn take(folder: &Path, timeout: Duration) -> io::Result<Option<Self>> {
        fs::create_dir_all(folder)?;
        // Windows refuses to lock a file that is open only for appending.
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let (file, started) = (options.open(folder.join(".lock"))?, Instant::now());
        loop {
            let marker = match file.try_lock() {
                Ok(()) => return Ok(Some(Self::System(file))),
                Err(TryLockError::WouldBlock) => None,
                // A file system with no locks answers ENOLCK, ENOSYS, EOPNOTSUPP or EINVAL.
                Err(TryLockError::Error(_)) => Self::try_marker(&folder.join(".locked"))?,
            };
            if marker.is_some() || started.elapsed() >= timeout {
                return Ok(marker);
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Returns `None` if another program has the marker. A stale one is removed, for the next try.
    fn try_marker(path: &Path) -> io::Result<Option<Self>> {
        match File::create_new(path) {
            Ok(_) => return Ok(Some(Self::Marker(path.into()))),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
        let remove_if_stale = || {
            let made = fs::metadata(path)?.modified()?;
            // The clock may have been set back since.
            let age = SystemTime::now().duration_since(made).unwrap_or_else(|by| by.duration());
            if age > STALE { fs::remove_file(path) } else { Ok(()) }
        };
        match remove_if_stale() {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => Ok(None),
        }
    }
}

impl Drop for Lock {
    /// If this fails, the system's lock still ends with its file, and a marker goes stale.
    fn drop(&mut self) {
        _ = match self {
            // Closing is not enough: Windows frees the lock late, and a child process may share the file.
            Self::System(file) => file.unlock(),
            Self::Marker(path) => fs::remove_file(path),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_is_held_by_one_at_a_time_until_it_is_dropped_or_stale() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(".locked");
        let take = || Lock::try_marker(&path).unwrap();
        let held = take().unwrap();
        assert!(take().is_none() && take().is_none());
        drop(held);
        for date in [SystemTime::now() - 2 * STALE, SystemTime::now() + 100 * STALE] {
            File::create_new(&path).unwrap().set_modified(date).unwrap();
            assert!(take().or_else(take).is_some());
        }
    }
}
