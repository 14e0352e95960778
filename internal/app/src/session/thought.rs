//! Thinking that runs beside the game, so that no frame waits for it.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::task::Poll;
use std::thread;

/// Dropping it drops its result. The work must end by itself soon, since nothing stops it.
pub(super) struct Thought<T>(Receiver<T>);

impl<T: Send + 'static> Thought<T> {
    pub(super) fn start(work: impl FnOnce() -> T + Clone + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        // Sending fails only if the result is no longer wanted.
        let think = move || _ = sender.send(work());
        // If no thread can be had, this frame waits after all.
        if thread::Builder::new().spawn(think.clone()).is_err() {
            think();
        }
        Self(receiver)
    }

    /// The result is given once, and is `None` afterwards.
    pub(super) fn poll(&self) -> Poll<Option<T>> {
        match self.0.try_recv() {
            Ok(result) => Poll::Ready(Some(result)),
            Err(TryRecvError::Empty) => Poll::Pending,
            Err(TryRecvError::Disconnected) => Poll::Ready(None),
        }
    }
}
