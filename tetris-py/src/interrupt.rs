//! Long work, which lets other Python threads run and which Ctrl-C ends.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Work calls it often, with how much is done.
pub type OnProgress<'a> = &'a (dyn Fn(f32) + Sync);

/// Runs work on another thread, so that this one can raise `KeyboardInterrupt` at once. The work then
/// unwinds from its next report of progress.
pub fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(OnProgress<'_>) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let is_abandoned = Arc::new(AtomicBool::new(false));
    let (flag, (running, mut ended)) = (is_abandoned.clone(), mpsc::channel::<()>());
    let worker = thread::Builder::new().spawn(move || {
        let _running = running;
        work(&|_done| {
            if flag.load(Relaxed) {
                resume_unwind(Box::new(()));
            }
        })
    })?;
    loop {
        let ended = &mut ended;
        if py.detach(move || ended.recv_timeout(SIGNAL_INTERVAL)) != Err(RecvTimeoutError::Timeout)
        {
            return worker.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
        py.check_signals().inspect_err(|_| is_abandoned.store(true, Relaxed))?;
    }
}

/// With 0 it has a thread for each core. Rayon's global pool would hang in a process that was forked
/// after using it.
pub fn thread_pool(threads: usize) -> PyResult<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| PyOSError::new_err(format!("cannot start the threads: {error}")))
}
