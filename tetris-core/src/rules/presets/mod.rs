//! The presets. They are data: nothing else in the engine knows their names.
//!
//! Each gives only what differs from the defaults in `declarations.rs`.

mod arcade;
mod guideline;
mod league;
mod nes;
mod originals;
pub(super) mod pieces;
mod preset;

pub use preset::Preset;
