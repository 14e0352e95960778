//! What both frontends share: screens, key bindings, options, settings, saves and scores.
//!
//! An [`App`] takes keys and elapsed time and gives a [`View`](view::View). [`paint`] draws that on any canvas. Both know
//! neither SDL nor the terminal. This crate is internal: its API may change in any release.

pub mod board_file;
pub mod ending;
mod keeper;
pub mod keyboard;
pub mod keys;
pub mod layouts;
pub mod modes;
pub mod opponent;
pub mod options;
pub mod paint;
pub mod play;
mod screens;
pub mod script;
mod session;
pub mod settings;
pub mod sound;
pub mod store;
mod summary;
pub mod text;
pub mod view;

pub use screens::{App, Frontend};
pub use tetris_formats::rules as rules_file;

/// Runs the manual's snippets as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/embedding.md")]
struct Manual;
