//! Searches built on [`tetris_core`]'s public API. [`solve`] finds perfect clears.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

pub mod solve;

/// Runs the manual's snippets as tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/solving.md")]
struct Manual;
