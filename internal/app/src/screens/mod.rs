//! The screens, and the [`App`] that moves between them.

mod app;
mod board_field;
mod chores;
mod commands;
mod context;
mod files;
mod game;
mod game_over;
mod game_state;
mod key_editor;
mod leaderboard;
mod name_field;
mod open;
mod play_keys;
mod pointer;
mod progress;
mod routing;
mod screen;
mod selection;
mod setting;
mod settings;
mod title;
mod viewer;

pub use app::App;
pub use context::Frontend;
