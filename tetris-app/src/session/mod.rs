//! A game being played by people, in real time.

mod drop_guard;
mod live;
mod witness;

pub(crate) use live::Session;
