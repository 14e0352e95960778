//! The Tetris Bot Protocol: running an outside bot, and serving ours to other games.

mod bot;
mod command;
mod conversation;
mod followed;
mod process;
mod server;

pub use bot::OutsideBot;
pub use server::{Response, Server};
