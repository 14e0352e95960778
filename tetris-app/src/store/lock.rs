//! Taking turns with other programs that use the same folder.

use std::fs::{self, File, TryLockError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::Store;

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
                    Ok(()) => return Ok(Lock(file)),
                    Err(TryLockError::Error(error)) => bail!(error),
                    Err(_) if started.elapsed() >= self.patience => bail!(Busy),
                    Err(_) => std::thread::sleep(Duration::from_millis(2)),
                }
            }
        };
        lock().with_context(|| format!("cannot write in {}", self.data.display()))
    }
}

pub(crate) struct Lock(File);

impl Drop for Lock {
    /// Closing is not enough: Windows frees the lock late, and a child process may share the file.
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}
