//! Work that runs beside the game, so that no frame waits for it.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::task::Poll;

use crate::platform::Platform;

/// Dropping it drops its result. The work must end by itself soon, since nothing stops it.
pub(crate) struct BackgroundJob<T>(Receiver<T>);

impl<T: Send + 'static> BackgroundJob<T> {
    pub(crate) fn start(
        platform: &dyn Platform,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Self {
        let (sender, receiver) = mpsc::channel();
        // Sending fails only if the result is no longer wanted.
        platform.spawn(Box::new(move || _ = sender.send(work())));
        Self(receiver)
    }

    /// The result is given once, and is `None` afterwards.
    pub(crate) fn poll(&self) -> Poll<Option<T>> {
        match self.0.try_recv() {
            Err(TryRecvError::Empty) => Poll::Pending,
            result => Poll::Ready(result.ok()),
        }
    }

    /// It is `None` if the work panicked.
    pub(crate) fn wait(self) -> Option<T> {
        self.0.recv().ok()
    }
}
