//! What every frontend shares: screens, key bindings, settings, saves and scores.
//!
//! An [`App`] takes keys and elapsed time and gives a [`View`](view::View), which [`paint`] draws on any
//! canvas. It reaches the machine only through a [`Platform`](platform::Platform). This crate is
//! internal: its API may change in any release.

mod autosave;
pub mod drills;
mod job;
pub mod keyboard;
pub mod keys;
mod layouts;
pub mod modes;
pub mod opponent;
pub mod pad;
pub mod paint;
pub mod platform;
pub mod play;
mod presenter;
pub mod review;
mod screens;
pub mod script;
mod session;
pub mod settings;
pub mod sound;
pub mod store;
mod summary;
pub mod text;
pub mod theme;
pub mod view;

pub use presenter::Presenter;
pub use screens::{App, Button, Frontend, Request, Start};

/// Runs the manual's snippets as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/embedding.md")]
struct Manual;
