//! The commands that need no terminal.

pub mod bot;
pub mod duel;
pub mod fumen;
mod outputs;
pub mod perft;
pub mod replay;
mod report;
pub mod review;
pub mod run;
pub mod scores;
mod size_limit;
pub mod solve;
pub mod tbp;

use std::io::Read;

use tetris_formats::text::{LARGE, check_size, decode};

fn read_standard_input() -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    std::io::stdin().take((LARGE << 20) + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, LARGE)?;
    Ok(decode(&bytes)?)
}
