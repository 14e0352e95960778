//! A player's files: saves, replays and the leaderboard.

mod destination;
mod entry;
pub mod envelope;
pub(crate) mod files;
mod folders;
pub mod history;
mod identity;
mod leaderboard;
pub(crate) mod lock;
pub mod menu;
mod names;
pub mod outputs;
pub mod ranking;
mod rebuild;
pub mod replays;
pub mod saves;
pub mod scores;

pub use folders::Store;
