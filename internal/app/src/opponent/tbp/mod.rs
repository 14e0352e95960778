//! The Tetris Bot Protocol: running an outside bot, and serving ours to other games.

mod bot;
mod command;
mod conversation;
mod followed;
mod lines;
mod messages;
mod moves;
mod process;
mod server;

pub use bot::OutsideBot;
pub use lines::lines;
pub use messages::{Reply, first_legal};
pub use process::parse;
pub use server::{Response, Server};
