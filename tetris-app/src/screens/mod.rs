//! The screens, and the [`App`] that moves between them.

mod app;
mod chores;
mod commands;
mod context;
mod files;
mod game;
mod game_over;
mod key_editor;
mod leaderboard;
mod name_field;
mod open;
mod play_keys;
mod pointer;
mod routing;
mod screen;
mod settings;
mod title;
mod viewer;

pub use app::App;
pub use context::Frontend;
