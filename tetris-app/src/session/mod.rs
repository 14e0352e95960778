//! A game being played by people, in real time.

mod drop_guard;
mod live;
mod pilot;
mod witness;

pub(crate) use live::Session;
