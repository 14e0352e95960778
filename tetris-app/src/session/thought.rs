//! Thinking that runs beside the game, so that no frame waits for it.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::task::Poll;
use std::thread;

/// Dropping it drops its result. The work must end by itself soon, since nothing stops it.
pub(super) struct Thought<T>(Receiver<T>);

impl<T: Send + 'static> Thought<T> {
    pub(super) fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        // If no thread can be had, the sender is dropped, and `poll` finds no result.
        _ = thread::Builder::new().spawn(move || _ = sender.send(work()));
        Self(receiver)
    }

    /// The result is `None` if the thread failed.
    pub(super) fn poll(&self) -> Poll<Option<T>> {
        match self.0.try_recv() {
            Err(TryRecvError::Empty) => Poll::Pending,
            result => Poll::Ready(result.ok()),
        }
    }
}
