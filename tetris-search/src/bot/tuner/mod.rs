//! Tunes the bot's network by self-play. This is the `tune` program, and no part of the API.

mod compare;
mod learning;
mod lessons;
mod train;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use clap::Parser;

use super::network::{Network, STORED_ONE};

/// Tunes the strong bot's weights by self-play
#[derive(Parser)]
#[command(name = "tune")]
enum Command {
    /// Learn weights, and write them after every round
    Train(train::Options),
    /// Play two sets of weights against each other, on seeds that training never uses
    Compare(compare::Options),
}

pub fn main() -> Result<()> {
    match Command::parse() {
        Command::Train(options) => train::run(&options),
        Command::Compare(options) => compare::run(&options),
    }
}

fn read(path: &Path) -> Result<Network> {
    let file = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Network::read(&file).with_context(|| format!("{} has another network's size", path.display()))
}

/// The file is replaced whole, so stopping the tuner never spoils it.
fn write(path: &Path, network: &Network) -> Result<()> {
    let stored = |weight: &f32| ((weight * STORED_ONE).round() as i16).to_le_bytes();
    let (file, draft): (Vec<_>, _) = (
        network.rows.iter().flat_map(|row| &row.0).flat_map(stored).collect(),
        path.with_extension("draft"),
    );
    let written = fs::write(&draft, file).and_then(|()| fs::rename(&draft, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}
