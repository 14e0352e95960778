//! The screens, and the [`App`] that moves between them.

mod app;
mod board_field;
mod buttons;
mod commands;
mod context;
mod demo;
mod drill;
mod drill_menu;
mod dropped;
mod file_list;
mod game;
mod game_choice;
mod game_over;
mod game_state;
mod key_dispatch;
mod key_editor;
mod leaderboard;
mod link;
mod name_field;
mod open;
mod pad_dispatch;
mod play_keys;
mod pointer;
mod progress;
mod put_aside;
mod rounds;
mod screen;
mod setting_values;
mod settings;
mod title;
mod transfer;
mod viewer;

pub use app::{App, Start};
pub use buttons::Button;
pub use context::Frontend;
pub use transfer::Request;
