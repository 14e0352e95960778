//! The crate's tests, as one program, which is much quicker to build than one for each file.

mod common;
#[cfg(unix)]
mod pty;

mod commands;
mod cover;
mod duel;
mod edits;
mod outputs;
mod outside_bots;
mod pace;
mod presets;
mod review;
mod rules_examples;
mod solve;
mod terminal;
mod terminal_practice;
mod tetrio;
mod typed_input;
