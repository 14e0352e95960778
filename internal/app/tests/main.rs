//! The crate's tests, as one program, which is much quicker to build than one for each file.

// The tests set up real files.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod common;

mod bot_matches;
mod comfort;
mod drills;
mod first_minute;
mod hints;
mod in_memory;
mod keyboard;
mod leaving;
mod mashing;
mod modes;
mod pads;
mod presets;
mod racing;
mod ranking;
mod rebinding;
mod review;
mod sandbox;
mod screens;
mod served_bot;
mod sound;
mod store;
mod tetrio;
mod training;
mod typed_files;
mod undo;
