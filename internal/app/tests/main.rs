//! The crate's tests, as one program, which is much quicker to build than one for each file.

mod common;

mod bot_matches;
mod comfort;
mod hints;
mod keyboard;
mod leaving;
mod mashing;
mod modes;
mod presets;
mod racing;
mod ranking;
mod rebinding;
mod screens;
mod served_bot;
mod sound;
mod store;
mod training;
mod typed_files;
mod undo;
