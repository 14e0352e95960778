//! The command-line options that both frontends share.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use tetris_core::rules::Preset;
use tetris_core::{Handling, Mode, Piece};

use crate::opponent::{Opponent, Strength};
use crate::play::{Play, Recipe};
use crate::store::{Store, saves};
use crate::{board_file, rules_file, text};

pub(crate) const MODES: [Mode; 3] = [Mode::Endless, Mode::SPRINT, Mode::ULTRA];

pub fn preset_parser() -> impl TypedValueParser<Value = Preset> {
    PossibleValuesParser::new(Preset::ALL.iter().map(|preset| preset.name()))
        .try_map(|name| Preset::from_name(&name).ok_or("no such preset"))
}

pub fn mode_parser() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(MODES.map(Mode::name)).try_map(|name| {
        MODES.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(&name)).ok_or("no such mode")
    })
}

/// Which game to play.
#[derive(Args, Clone, Debug, Default, PartialEq, Eq)]
#[command(next_help_heading = "Game")]
pub struct GameOptions {
    /// The rules to play [default: classic; guideline for versus and perft]
    #[arg(long, value_name = "NAME", value_parser = preset_parser(), ignore_case = true)]
    pub preset: Option<Preset>,
    /// Custom rules, in TOML; `tetris-cli rules PRESET` prints a file to start from
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    pub rules: Option<PathBuf>,
    /// Sprint ends at 40 lines, and ultra at two minutes [default: endless]
    #[arg(long, value_parser = mode_parser(), ignore_case = true)]
    pub mode: Option<Mode>,
    /// The same seed gives the same pieces [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The level to start at [default: the lowest]
    #[arg(long, value_name = "N")]
    pub level: Option<u32>,
    /// Play exactly these pieces, such as TLOISZJ
    #[arg(long, value_name = "LETTERS")]
    pub queue: Option<String>,
    /// Start from this board
    #[arg(long, value_name = "FILE_OR_FUMEN")]
    pub board: Option<PathBuf>,
    /// Go on with a saved game
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["preset", "rules", "mode", "seed", "level", "queue", "board"])]
    pub load: Option<PathBuf>,
}

impl GameOptions {
    /// Reads the files that the options name. `--load` plays no part.
    pub fn recipe(&self, default: Preset) -> Result<Recipe> {
        let rules = match &self.rules {
            Some(path) => text::read_file(path, text::SMALL, rules_file::parse)?,
            None => self.preset.unwrap_or(default).rules(),
        };
        let mut recipe = Recipe::new(rules);
        if let Some(board) = &self.board {
            recipe.stack = Some(board_file::read(board)?);
            // Tried alone, so that a board of the wrong size is refused by name.
            recipe
                .start(Handling::new())
                .with_context(|| text::shortened(&board.display().to_string(), 200))?;
        }
        let queue = self.queue.as_deref().map(parse_queue).transpose()?;
        Ok(Recipe {
            mode: self.mode.unwrap_or_default(),
            level: self.level,
            seed: self.seed,
            queue,
            ..recipe
        })
    }

    /// The game that the options describe.
    pub fn play(&self, opponent: Option<Opponent>, handling: Handling) -> Result<Play> {
        let default = Opponent::default_preset(opponent);
        match &self.load {
            Some(path) => saves::read(path),
            None => Ok(Recipe { opponent, ..self.recipe(default)? }.start(handling)?),
        }
    }
}

fn parse_queue(letters: &str) -> Result<Vec<Piece>> {
    let letters = letters.chars().filter(|&letter| !letter.is_whitespace() && letter != ',');
    let piece = |letter| {
        Piece::from_letter(letter).with_context(|| {
            format!("--queue: `{letter}` is not a piece; use I, J, L, O, S, T or Z")
        })
    };
    letters.map(piece).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Versus {
    Bot,
    /// In the window only
    Human,
}

/// What a frontend opens with.
#[derive(Args, Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayOptions {
    #[command(flatten)]
    pub game: GameOptions,
    /// Add an opponent
    #[arg(long, value_name = "WHO", ignore_case = true, conflicts_with = "load")]
    pub versus: Option<Versus>,
    /// How well and how fast the bot plays [default: normal]
    #[arg(long, ignore_case = true, conflicts_with = "load")]
    pub strength: Option<Strength>,
    /// Play against a Tetris Bot Protocol bot; split into words, with no shell
    #[arg(long, value_name = "COMMAND")]
    pub tbp: Option<String>,
}

impl PlayOptions {
    /// `--strength` and `--tbp` imply `--versus bot`.
    pub(crate) fn opponent(&self) -> Result<Option<Opponent>> {
        let bot = self.versus == Some(Versus::Bot) || self.strength.is_some() || self.tbp.is_some();
        let human = self.versus == Some(Versus::Human);
        ensure!(!(bot && human), "--strength and --tbp are for --versus bot");
        Ok(if human {
            Some(Opponent::Human)
        } else {
            bot.then(|| Opponent::Bot(self.strength.unwrap_or_default()))
        })
    }
}

/// Where a player's files are kept.
#[derive(Args, Clone, Debug, Default)]
pub struct DataOptions {
    /// Keep saves, replays, scores and settings here [env: TETRIS_DATA_DIR]
    #[arg(long, value_name = "DIR", global = true, help_heading = "Files")]
    pub data_dir: Option<PathBuf>,
}

impl DataOptions {
    pub fn store(&self) -> Result<Store> {
        let from_environment =
            || std::env::var_os("TETRIS_DATA_DIR").filter(|dir| !dir.is_empty()).map(PathBuf::from);
        match self.data_dir.clone().or_else(from_environment) {
            Some(dir) => Ok(Store::at(std::path::absolute(dir).context("--data-dir")?)),
            None => Store::usual(),
        }
    }
}

/// Exits as clap would, but spells out any control character that the message quotes.
pub fn exit_with(error: &clap::Error) -> ! {
    let quotes_commands = error.context().any(|(kind, value)| {
        kind != clap::error::ContextKind::Usage && value.to_string().contains(text::is_command)
    });
    if quotes_commands {
        let lines: Vec<_> = error.to_string().lines().map(text::printable).collect();
        clap::Error::raw(
            error.kind(),
            lines.join("\n").trim_start_matches("error: ").to_owned() + "\n",
        )
        .exit();
    }
    error.exit()
}
