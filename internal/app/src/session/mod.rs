//! A game being played by people, in real time.

mod bot_driver;
mod drop_guard;
mod event_sink;
mod hint_request;
mod hint_search;
mod live;
mod sandbox;

pub(crate) use hint_search::{Advice, ClearSearch};
pub(crate) use live::Session;
