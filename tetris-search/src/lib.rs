//! Searches built on [`tetris_core`]'s public API. [`bot`] plays, [`review`] judges a replay's moves, and
//! [`solve`] finds perfect clears.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

pub mod bot;
pub mod review;
pub mod solve;

/// Runs the manual's snippets as tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/bots.md")]
#[doc = include_str!("../../docs/solving.md")]
struct Manual;
