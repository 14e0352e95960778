//! Writes that need the data folder's lock. While another program holds it they wait here, in order,
//! so that the screen stays alive.

use std::collections::VecDeque;

use anyhow::{Error, Result};

use crate::settings::Settings;
use crate::store::{Busy, Store};

/// It may be run again, if it found the folder locked.
type Write = Box<dyn Fn(&Store, &mut Settings) -> Result<()>>;

#[derive(Default)]
pub(super) struct WriteQueue(VecDeque<Write>);

impl WriteQueue {
    pub(super) fn add(&mut self, write: impl Fn(&Store, &mut Settings) -> Result<()> + 'static) {
        self.0.push_back(Box::new(write));
    }

    pub(super) fn are_waiting(&self) -> bool {
        !self.0.is_empty()
    }

    /// Makes the writes that need not wait, and returns the errors of those that failed.
    pub(super) fn try_now(&mut self, store: &Store, settings: &mut Settings) -> Vec<Error> {
        let mut errors = Vec::new();
        while let Some(write) = self.0.front() {
            match write(&store.without_waiting(), settings) {
                Err(error) if error.is::<Busy>() => break,
                result => errors.extend(result.err()),
            }
            self.0.pop_front();
        }
        errors
    }

    /// Makes them all, and gives up at the first that times out on the lock.
    pub(super) fn finish(&mut self, store: &Store, settings: &mut Settings) -> Vec<Error> {
        let mut errors = Vec::new();
        for write in self.0.drain(..) {
            errors.extend(write(store, settings).err());
            if errors.last().is_some_and(Error::is::<Busy>) {
                break;
            }
        }
        errors
    }
}
