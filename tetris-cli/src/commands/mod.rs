//! The commands that need no terminal.

pub mod bot;
pub mod duel;
pub mod fumen;
mod outputs;
pub mod perft;
pub mod replay;
mod report;
pub mod run;
pub mod scores;
mod size_limit;
pub mod solve;
pub mod tbp;
