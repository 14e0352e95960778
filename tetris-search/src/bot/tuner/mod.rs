//! Tunes the bot's network by self-play. This is the `tune` program, and no part of the API.

mod compare;
mod digging;
mod files;
mod learning;
mod measure;
mod reviews;
mod rivals;
mod stacking;
mod train;
mod versus;

use anyhow::Result;
use clap::Parser;

/// Tunes the strong bot's weights by self-play
#[derive(Parser)]
#[command(name = "tune")]
enum Command {
    /// Learn weights, and write them after every round
    Train(train::Options),
    /// Play two sets of weights against each other, on seeds that training never uses
    Compare(compare::Options),
    /// Play whole games of a job alone, and give the means with their 95% intervals
    Measure(measure::Options),
    /// Review the games of three bots, and games with planted blunders
    Reviews(reviews::Options),
}

pub fn main() -> Result<()> {
    match Command::parse() {
        Command::Train(options) => train::run(&options),
        Command::Compare(options) => compare::run(&options),
        Command::Measure(options) => measure::run(&options),
        Command::Reviews(options) => reviews::run(&options),
    }
}
