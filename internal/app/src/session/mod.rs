//! A game being played by people, in real time.

mod advice;
mod adviser;
mod drop_guard;
mod live;
mod pilot;
mod thought;
mod witness;

pub(crate) use live::Session;
