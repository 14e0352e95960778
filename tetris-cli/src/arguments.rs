//! The command line.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use tetris_core::Mode;
use tetris_core::rules::Preset;
use tetris_desktop::options::{
    DataOptions, PlayOptions, exit_with, mode_parser, mode_with_goal, parse_goal, preset_parser,
};

use crate::commands::{bot, duel, perft, run, solve, tbp};

const KEYS: &str = "\
Keys: arrows and Space play; Up or X, Z and A turn; C holds; P pauses; S restarts; Q quits.
Held keys and the handling settings need a terminal that reports key releases, by the kitty
keyboard protocol. In any other, each key is one action. The game says which it has found.";

/// Falling blocks in the terminal. With no options it opens the title menu, and with any game option
/// that game.
#[derive(Parser)]
#[command(name = "tetris-cli", version, after_help = KEYS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: PlayOptions,
    /// Watch a replay, or a .ttr or .ttrm file of TETR.IO's
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    #[command(flatten)]
    pub data: DataOptions,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a script with no terminal, and print the board and score
    Run(run::Options),
    /// Check, watch, import or export a replay
    #[command(subcommand)]
    Replay(ReplayCommand),
    /// Show the leaderboards, or change them
    Scores {
        #[command(subcommand)]
        command: Option<ScoresCommand>,
        /// Print one JSON value
        #[arg(long, global = true)]
        json: bool,
    },
    /// Print a preset as a rules file to edit
    Rules {
        /// The preset to print
        #[arg(value_parser = preset_parser(), ignore_case = true)]
        preset: Preset,
    },
    /// Count the ways to place the pieces of --queue, one after another
    Perft(perft::Options),
    /// Let a built-in bot, or an outside one, play
    Bot(bot::Options),
    /// Let two bots play each other, and count their wins
    Duel(duel::Options),
    /// Serve the strong bot to another game, by the Tetris Bot Protocol
    Tbp(tbp::Options),
    /// Find perfect clears, and their chance over a pattern of queues
    Solve(solve::Options),
    /// Count the queues that can build a setup, such as an opener
    Cover(solve::cover::Options),
    /// Show a fumen's pages
    Fumen {
        /// A v115 fumen or a link to one; - reads standard input
        text: String,
        /// Print one JSON value
        #[arg(long)]
        json: bool,
    },
}

#[derive(Subcommand)]
pub enum ReplayCommand {
    /// Play it again, and name the first checkpoint that differs
    Verify {
        /// The replay
        file: PathBuf,
        /// Print one JSON value
        #[arg(long)]
        json: bool,
    },
    /// Watch it in the terminal
    Play {
        /// The replay, or a .ttr or .ttrm file of TETR.IO's
        file: PathBuf,
    },
    /// Make a replay of each game in a TETR.IO file, and check it against the file's results
    Import {
        /// A .ttr or .ttrm file
        file: PathBuf,
        /// Where to write the replays [default: among the game's own]
        #[arg(long, value_name = "FOLDER")]
        out: Option<PathBuf>,
        /// Print one JSON value
        #[arg(long)]
        json: bool,
    },
    /// Judge each move beside the strong bot's, and show the worst
    Review {
        /// The replay
        file: PathBuf,
        /// Whose moves to judge, in a match
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=2))]
        player: u8,
        /// Print one JSON value
        #[arg(long)]
        json: bool,
    },
    /// Print it as a fumen, with a page for each piece
    Fumen {
        /// The replay
        file: PathBuf,
    },
}

#[derive(Subcommand)]
pub enum ScoresCommand {
    /// Verify a finished game's replay, and enter it if it makes the top ten
    Add {
        /// The replay
        replay: PathBuf,
        /// The name to enter it under
        #[arg(long, allow_hyphen_values = true)]
        name: String,
    },
    /// Remove an entry; those below it move up
    Remove {
        /// The preset of its list
        #[arg(long, value_name = "NAME", value_parser = preset_parser(), ignore_case = true)]
        preset: Preset,
        /// The mode of its list
        #[arg(long, value_parser = mode_parser(), ignore_case = true, default_value = "endless")]
        mode: Mode,
        /// The goal of its list, for a sprint, marathon or dig [default: the usual one]
        #[arg(long, value_name = "N", value_parser = parse_goal)]
        lines: Option<u32>,
        /// Its rank, from 1
        #[arg(long, value_name = "N")]
        rank: usize,
    },
}

impl Arguments {
    /// Reads the process's arguments, or exits with status 2.
    pub fn read() -> Self {
        let arguments = Self::try_parse().unwrap_or_else(|error| exit_with(&error));
        if arguments.command.is_some() && arguments.play != PlayOptions::default() {
            let advice =
                "game options go after the command, as in `tetris-cli run --preset nes SCRIPT`";
            Self::command().error(ErrorKind::ArgumentConflict, advice).exit();
        }
        if arguments.replay.is_some()
            && (arguments.command.is_some() || arguments.play != PlayOptions::default())
        {
            let advice = "--replay goes with no command and no game option";
            Self::command().error(ErrorKind::ArgumentConflict, advice).exit();
        }
        arguments.check_pairs().unwrap_or_else(|error| exit_with(&error));
        arguments
    }

    /// Refuses an option that the others make useless, such as `--lines` with a mode that has no goal.
    fn check_pairs(&self) -> Result<(), clap::Error> {
        let mode = match &self.command {
            Some(Command::Run(options)) => options.game.mode(),
            Some(Command::Bot(options)) => options.check_budget().and(options.game.mode()),
            Some(Command::Duel(options)) => options.game.mode(),
            Some(Command::Perft(options)) => options.game.mode(),
            Some(Command::Scores {
                command: Some(ScoresCommand::Remove { mode, lines, .. }),
                ..
            }) => mode_with_goal(*mode, *lines),
            _ => self.play.game.mode(),
        };
        mode.map(drop)
    }
}
