//! `tetris-cli tbp`.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, TryRecvError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Error, Result};
use tetris_app::opponent::server::{Response, Server};
use tetris_app::text;
use tetris_core::rules::Preset;
use tetris_desktop::options::{preset_parser, read_rules};
use tetris_formats::internal::wording::shortened;
use tetris_formats::tbp::{Reply, lines};
use tetris_search::bot::Budget;

/// The bot looks for a message this often while it thinks.
const SEARCH_SLICE: Budget = Budget::time(Duration::from_millis(2));
/// A game may never read our standard error, and a full pipe would stop the bot.
const MOST_WARNINGS: u32 = 15;

#[derive(clap::Args)]
pub struct Options {
    /// The rules of the game that it plays [default: guideline]
    #[arg(long, value_name = "NAME", value_parser = preset_parser(), ignore_case = true)]
    preset: Option<Preset>,
    /// Custom rules, in TOML
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    rules: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let rules = read_rules(options.rules.as_deref(), options.preset.unwrap_or(Preset::Guideline))?;
    let kind = |error: &Error| error.downcast_ref().map(io::Error::kind);
    match serve(Server::new(rules)?) {
        // The game has gone.
        Err(error) if kind(&error) == Some(ErrorKind::BrokenPipe) => Ok(()),
        result => result,
    }
}

/// Until `quit`, or the end of the input.
fn serve(mut server: Server) -> Result<()> {
    // This thread only waits for lines. All the thinking is done on ours.
    let (sender, receiver) = mpsc::sync_channel(16);
    thread::spawn(move || lines(io::stdin().lock()).try_for_each(|line| sender.send(line)));
    send(&Server::info())?;
    let mut warnings = 0;
    for number in 1u64.. {
        let line = loop {
            match receiver.try_recv() {
                Err(TryRecvError::Empty) if server.think(SEARCH_SLICE) => {}
                Err(_) => break receiver.iter().next(),
                Ok(line) => break Some(line),
            }
        };
        let line = line.transpose().context("cannot read standard input")?;
        match line.map_or(Ok(Response::Quit), |line| server.receive(&line)) {
            Ok(Response::Nothing) => {}
            Ok(Response::Send(message)) => send(&message)?,
            Ok(Response::Quit) => break,
            Err(_) if warnings == MOST_WARNINGS => {}
            Err(error) => {
                warnings += 1;
                let cause = shortened(&text::describe(&error), 200);
                // A game that has closed our standard error wants no warnings.
                _ = writeln!(io::stderr(), "line {number} was ignored: {cause}");
            }
        }
    }
    Ok(())
}

fn send(message: &Reply) -> Result<()> {
    let mut out = io::stdout().lock();
    let written = out.write_all(format!("{message}\n").as_bytes()).and_then(|()| out.flush());
    written.context("cannot write to standard output")
}
