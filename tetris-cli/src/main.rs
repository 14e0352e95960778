//! Falling blocks in the terminal, and the headless commands.

mod arguments;
mod commands;
mod output;
mod terminal;

use std::process::ExitCode;

use anyhow::Result;
use tetris_app::{App, Start};
use tetris_desktop::{exit, options, signals};

use arguments::{Arguments, Command, ReplayCommand, ScoresCommand};

fn main() -> ExitCode {
    exit::status(run(Arguments::read()))
}

fn run(Arguments { command, play, replay, data }: Arguments) -> Result<()> {
    signals::survive_file_size_limit()?;
    match command.or(replay.map(|file| Command::Replay(ReplayCommand::Play { file }))) {
        None => terminal::play(|frontend| play.open(frontend, data.store()?)),
        Some(Command::Run(options)) => commands::run::run(&options),
        Some(Command::Replay(ReplayCommand::Verify { file, json })) => {
            commands::replay::verify(&file, json)
        }
        Some(Command::Replay(ReplayCommand::Play { file })) => {
            terminal::play(|frontend| App::new(frontend, data.store()?, Start::Replay(file), None))
        }
        Some(Command::Replay(ReplayCommand::Import { file, out, json })) => {
            commands::replay::import(&data, &file, out.as_deref(), json)
        }
        Some(Command::Replay(ReplayCommand::Review { file, player, json })) => {
            commands::review::run(&file, player, json)
        }
        Some(Command::Replay(ReplayCommand::Fumen { file })) => commands::replay::fumen(&file),
        Some(Command::Scores { command: None, json }) => {
            commands::scores::show(&data.store()?, json)
        }
        Some(Command::Scores { command: Some(ScoresCommand::Add { replay, name }), json }) => {
            commands::scores::add(&data.store()?, &replay, &name, json)
        }
        Some(Command::Scores {
            command: Some(ScoresCommand::Remove { preset, mode, lines, rank }),
            json,
        }) => {
            let mode = options::mode_with_goal(mode, lines)?;
            commands::scores::remove(&data.store()?, preset, mode, rank, json)
        }
        Some(Command::Rules { preset }) => {
            output::print(tetris_formats::rules::to_text(&preset.rules()))
        }
        Some(Command::Perft(options)) => commands::perft::run(&options),
        Some(Command::Bot(options)) => commands::bot::run(&options),
        Some(Command::Duel(options)) => commands::duel::run(&options),
        Some(Command::Tbp(options)) => commands::tbp::run(&options),
        Some(Command::Solve(options)) => commands::solve::run(&options),
        Some(Command::Cover(options)) => commands::solve::cover::run(&options),
        Some(Command::Fumen { text, json }) => commands::fumen::show(&text, json),
    }
}
