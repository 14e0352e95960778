//! Taking turns with other programs that use the same folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};

use super::Store;

/// No writer holds the lock this long, so an older marker was left by one that was killed.
const STALE: Duration = Duration::from_secs(10);

/// Another program held the lock for longer than this one would wait.
#[derive(Debug, thiserror::Error)]
#[error("another program keeps it locked")]
pub(crate) struct Busy;

impl Store {
    /// Holds off other writers until the result is dropped, or this process dies.
    ///
    /// The lock is on a file of its own, because the others are replaced by renaming.
    pub(crate) fn lock(&self) -> Result<Lock> {
        let lock = || {
            fs::create_dir_all(&self.data)?;
            // Windows refuses to lock a file that is open only for appending.
            let mut options = File::options();
            options.read(true).write(true).create(true).truncate(false);
            let file = options.open(self.data.join(".lock"))?;
            let started = Instant::now();
            loop {
                match file.try_lock() {
                    Ok(()) => return Ok(Lock::System(file)),
                    Err(TryLockError::WouldBlock) => {}
                    // A file system with no locks answers ENOLCK, ENOSYS, EOPNOTSUPP or EINVAL.
                    Err(TryLockError::Error(_)) => {
                        if let Some(lock) = Lock::try_marker(&self.data.join(".locked"))? {
                            return Ok(lock);
                        }
                    }
                }
                ensure!(started.elapsed() < self.patience, Busy);
                std::thread::sleep(Duration::from_millis(2));
            }
        };
        lock().with_context(|| format!("cannot write in {}", self.data.display()))
    }
}

pub(crate) enum Lock {
    System(File),
    /// A file that exists only while the lock is held.
    Marker(PathBuf),
}

impl Lock {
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
