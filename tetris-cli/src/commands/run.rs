//! `tetris-cli run`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use tetris_app::options::GameOptions;
use tetris_app::{script, text};
use tetris_core::Handling;

use super::report::{self, Report};

const WORDS: &str = "\
A script is words in any letter case, separated by white space or commas; # starts a comment.
  left right cw ccw flip down drop hold   one action now
  step                                    one step of gravity
  wait N                                  advance N ticks
  buttons left+cw, buttons none           from now on exactly these are held
  garbage ROWS COLUMN                     garbage arrives, with its hole in that column";

#[derive(clap::Args)]
#[command(after_help = WORDS)]
pub struct Options {
    /// The script's file; - is standard input
    script: PathBuf,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    output: report::Options,
}

pub fn run(options: &Options) -> Result<()> {
    let mut play = options.game.play(None, Handling::new())?;
    options.output.files.check(&options.game, Some(&options.script))?;
    let mut report = Report::new(&options.output, &mut play);
    let mut run = |script: &str| script::run(script, &mut play, |event| report.note(event));
    if options.script.as_os_str() == "-" {
        let script = text::read_from(std::io::stdin(), text::LARGE);
        script.and_then(|script| Ok(run(&script)?)).context("standard input")?;
    } else {
        text::read_file(&options.script, text::LARGE, run)?;
    }
    report.finish(&mut play)
}
