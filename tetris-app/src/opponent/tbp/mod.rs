//! Outside bots, by the Tetris Bot Protocol.

mod bot;
mod command;
mod conversation;
mod messages;
mod process;

pub use bot::OutsideBot;
pub use messages::{Reply, first_legal};
pub use process::parse;
