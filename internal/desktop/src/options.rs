//! The command-line options that the window and the text game share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, ValueEnum};
use tetris_app::drills::{DrillChoice, DrillKind, OPENERS};
use tetris_app::platform::Platform;
use tetris_app::play::{Play, Recipe};
use tetris_app::store::{Store, files, saves};
use tetris_app::{App, Frontend, Start};
use tetris_core::rules::Preset;
use tetris_core::{Handling, Mode, Piece, Rules, Stack};
use tetris_formats::board::{self, StartingBoard, has_fumen, parse_pieces};
use tetris_formats::internal::modes::{MODES, with_goal};
use tetris_formats::internal::wording::shortened;
use tetris_formats::save::{MAX_WINS, Opponent, Speed, Strength};
use tetris_formats::text::{SMALL, is_command, printable};

use crate::Desktop;

/// Takes the name of one of these values.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    values: impl IntoIterator<Item = (T, PossibleValue)>,
) -> impl TypedValueParser<Value = T> {
    let values = Vec::from_iter(values);
    PossibleValuesParser::new(values.iter().map(|(_, name)| name.clone())).try_map(move |typed| {
        let found = values.iter().find(|(_, name)| name.matches(&typed, true));
        found.map(|&(value, _)| value).ok_or("no such value")
    })
}

pub fn preset_parser() -> impl TypedValueParser<Value = Preset> {
    one_of(Preset::ALL.iter().map(|&preset| (preset, preset.name().into())))
}

pub fn mode_parser() -> impl TypedValueParser<Value = Mode> {
    one_of(MODES.map(|mode| (mode, mode.name().into())))
}

fn strength_parser() -> impl TypedValueParser<Value = Strength> {
    let strengths = [
        (Strength::Easy, "Plays to survive, at 0.75 pieces a second"),
        (Strength::Normal, "Attacks, at 1.5 pieces a second"),
        (Strength::Hard, "Attacks, at 3 pieces a second"),
        (Strength::Expert, "The strong bot, at 3 pieces a second"),
    ];
    one_of(strengths.map(|(value, help)| (value, PossibleValue::new(value.name()).help(help))))
}

fn drill_parser() -> impl TypedValueParser<Value = DrillKind> {
    one_of(DrillKind::ALL.map(|kind| (kind, PossibleValue::new(kind.name()).help(kind.about()))))
}

fn opener_parser() -> impl TypedValueParser<Value = usize> {
    one_of((0..).zip(OPENERS.map(|(name, title, _)| PossibleValue::new(name).help(title))))
}

/// Reads the value of `--lines`.
pub fn parse_goal(text: &str) -> Result<u32, String> {
    let goal = text.parse().ok().filter(|&lines| lines > 0);
    goal.ok_or_else(|| format!("a goal is a number of lines from 1 to {}", u32::MAX))
}

/// The mode that `--mode` and `--lines` describe together.
pub fn mode_with_goal(mode: Mode, lines: Option<u32>) -> Result<Mode, clap::Error> {
    lines.map_or(Some(mode), |lines| with_goal(mode, lines)).ok_or_else(|| {
        let cause = format!(
            "--lines needs --mode sprint, marathon or dig; {} has no goal in lines\n",
            mode.name()
        );
        clap::Error::raw(ErrorKind::ArgumentConflict, cause)
    })
}

fn parse_piece(text: &str) -> Result<Piece, &'static str> {
    text.parse().map_err(|_| "it is not a piece; use I, J, L, O, S, T or Z")
}

/// The rules in the file that `--rules` names, or else the preset's.
pub fn read_rules(file: Option<&Path>, preset: Preset) -> Result<Rules> {
    let read = |path| files::read_text(&Desktop, path, SMALL, tetris_formats::rules::parse);
    file.map_or_else(|| Ok(preset.rules()), read)
}

/// Reads `--board`, and writes any warning about it to standard error.
pub fn read_board(argument: &Path) -> Result<StartingBoard> {
    let (board, name) = match as_fumen(argument) {
        Some(fumen) => (board::parse(fumen).context("--board")?, "--board".into()),
        None => (
            files::read_text(&Desktop, argument, SMALL, board::parse)?,
            argument.display().to_string(),
        ),
    };
    if let Some(warning) = &board.warning {
        crate::exit::warn(printable(&format!("{name}: {warning}")));
    }
    Ok(board)
}

/// Reads `--board` as the setups of an opener drill.
fn read_setups(argument: &Path) -> Result<Vec<Stack>> {
    match as_fumen(argument) {
        Some(fumen) => board::parse_setups(fumen).context("--board"),
        None => files::read_text(&Desktop, argument, SMALL, board::parse_setups),
    }
}

fn as_fumen(argument: &Path) -> Option<&str> {
    argument.to_str().filter(|text| !argument.exists() && has_fumen(text))
}

/// Which game to play.
#[derive(Args, Clone, Debug, Default, PartialEq, Eq)]
#[command(next_help_heading = "Game")]
pub struct GameOptions {
    /// The rules to play [default: guideline for a match, a duel or perft, and otherwise classic]
    #[arg(long, value_name = "NAME", value_parser = preset_parser(), ignore_case = true)]
    pub preset: Option<Preset>,
    /// Custom rules, in TOML; `tetris-cli rules PRESET` prints a file to start from
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    pub rules: Option<PathBuf>,
    /// Sprint ends at 40 lines, ultra at two minutes, marathon at 150 lines and dig at 18 lines of
    /// garbage; zen has no gravity [default: endless]
    #[arg(long, value_parser = mode_parser(), ignore_case = true)]
    pub mode: Option<Mode>,
    /// The goal of a sprint, marathon or dig, in place of the usual one
    #[arg(long, value_name = "N", value_parser = parse_goal)]
    pub lines: Option<u32>,
    /// The same seed gives the same pieces [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The level to start at [default: the lowest]
    #[arg(long, value_name = "N")]
    pub level: Option<u32>,
    /// Play exactly these pieces, such as TLOISZJ
    #[arg(long, value_name = "LETTERS")]
    pub queue: Option<String>,
    /// Start with this piece in hold
    #[arg(long, value_name = "LETTER", value_parser = parse_piece)]
    pub hold: Option<Piece>,
    /// Play the held piece when --queue runs out
    #[arg(long)]
    pub last_from_hold: bool,
    /// Start from this board, with the pieces of its quiz if it is one
    #[arg(long, value_name = "FILE_OR_FUMEN")]
    pub board: Option<PathBuf>,
    /// Go on with a saved game
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["preset", "rules", "mode", "lines", "seed", "level", "queue", "hold", "last_from_hold", "board"])]
    pub load: Option<PathBuf>,
}

impl GameOptions {
    /// The mode with its goal. A program calls this as it reads its arguments, since the error is one
    /// of usage.
    pub fn mode(&self) -> Result<Mode, clap::Error> {
        mode_with_goal(self.mode.unwrap_or_default(), self.lines)
    }

    /// Reads the files that the options name. `--load` plays no part.
    pub fn recipe(&self, default: Preset) -> Result<Recipe> {
        let rules = read_rules(self.rules.as_deref(), self.preset.unwrap_or(default))?;
        let mut recipe = Recipe::new(rules);
        if let Some(path) = &self.board {
            let mut board = read_board(path)?;
            if self.queue.is_some() {
                (board.hold, board.pieces) = (None, Vec::new());
            }
            ensure!(
                board.hold.is_none() || recipe.rules.hold(),
                "--board: its quiz has a piece in hold, but these rules have no hold; try --preset guideline"
            );
            recipe = recipe.with_board(board);
            // Tried alone, so that a board of the wrong size is refused by name.
            recipe
                .start(Handling::new(), Desktop.seed())
                .with_context(|| shortened(&path.display().to_string(), 200))?;
        }
        if let Some(letters) = &self.queue {
            recipe.queue = Some(parse_pieces(letters).context("--queue")?);
            recipe.deals_after_queue = false;
        }
        Ok(Recipe {
            mode: self.mode()?,
            hold: self.hold.or(recipe.hold),
            last_from_hold: self.last_from_hold,
            level: self.level,
            seed: self.seed,
            ..recipe
        })
    }

    /// The game that the options describe, with no opponent unless it is loaded.
    pub fn play(&self) -> Result<Play> {
        match &self.load {
            Some(path) => saves::read(&Desktop, path),
            None => Ok(self
                .recipe(Opponent::default_preset(None))?
                .start(Handling::new(), Desktop.seed())?),
        }
    }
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
    #[arg(long, value_parser = strength_parser(), ignore_case = true, conflicts_with = "load")]
    pub strength: Option<Strength>,
    /// The bot's pieces a second, from 0.1 to 20 [default: that of its strength]
    #[arg(long, value_name = "N", conflicts_with = "load")]
    pub pps: Option<Speed>,
    /// How many wins take the match [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "load")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_WINS)))]
    pub wins: Option<u32>,
    /// Play against a Tetris Bot Protocol bot; split into words, with no shell
    #[arg(long, value_name = "COMMAND")]
    pub tbp: Option<String>,
    /// Play a drill; perfect takes a --level, and opener a --board with its setup
    #[arg(long, value_name = "NAME", value_parser = drill_parser(), ignore_case = true)]
    #[arg(conflicts_with_all = ["rules", "mode", "lines", "queue", "hold", "last_from_hold", "load", "versus", "strength", "pps", "wins", "tbp"])]
    pub drill: Option<DrillKind>,
    /// The setup of the opener drill, in place of a --board [default: tki]
    #[arg(long, value_name = "NAME", value_parser = opener_parser(), ignore_case = true, requires = "drill")]
    pub opener: Option<usize>,
    /// Let the opener's mirror image count too
    #[arg(long, requires = "drill")]
    pub mirror: bool,
}

impl PlayOptions {
    /// The app, on the title screen or in the game that the options describe.
    pub fn open(&self, frontend: Frontend, store: Store) -> Result<App> {
        let start = match (&self.game.load, self.drill) {
            (Some(path), _) => Start::Save(path.clone()),
            (_, Some(kind)) => Start::Drill(self.drill_choice(kind)?.into()),
            _ if *self == Self::default() => Start::Title,
            _ => Start::Game(self.recipe()?.into()),
        };
        App::new(frontend, store, start, self.tbp.clone())
    }

    fn drill_choice(&self, kind: DrillKind) -> Result<DrillChoice> {
        let GameOptions { preset, seed, level, ref board, .. } = self.game;
        let setups = board.as_deref().map_or(Ok(Vec::new()), read_setups)?;
        Ok(DrillChoice {
            kind,
            preset,
            seed,
            level,
            setups,
            opener: self.opener,
            mirror: self.mirror,
        })
    }

    fn recipe(&self) -> Result<Recipe> {
        let opponent = self.opponent()?;
        let recipe = self.game.recipe(Opponent::default_preset(opponent))?;
        Ok(Recipe { opponent, wins: self.wins.unwrap_or(1), bot_speed: self.pps, ..recipe })
    }

    /// Any option of a match implies `--versus bot`.
    fn opponent(&self) -> Result<Option<Opponent>> {
        let is_for_bot = self.strength.is_some() || self.pps.is_some() || self.tbp.is_some();
        if self.versus == Some(Versus::Human) {
            ensure!(!is_for_bot, "--strength, --pps and --tbp are for --versus bot");
            return Ok(Some(Opponent::Human));
        }
        let is_match = is_for_bot || self.versus.is_some() || self.wins.is_some();
        Ok(is_match.then(|| Opponent::Bot(self.strength.unwrap_or_default())))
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
            Some(dir) => Ok(Desktop::store_at(std::path::absolute(dir).context("--data-dir")?)),
            None => {
                let usual = directories::ProjectDirs::from("", "", "tetris")
                    .context("there is no home folder for saves and scores; give --data-dir")?;
                Ok(Desktop::store(usual.data_dir().into(), usual.config_dir().into()))
            }
        }
    }
}

/// Exits as clap would, but spells out any control character that the message quotes.
pub fn exit_with(error: &clap::Error) -> ! {
    let quotes_commands = error.context().any(|(kind, value)| {
        kind != clap::error::ContextKind::Usage && value.to_string().contains(is_command)
    });
    if quotes_commands {
        let lines: Vec<_> = error.to_string().lines().map(printable).collect();
        clap::Error::raw(
            error.kind(),
            lines.join("\n").trim_start_matches("error: ").to_owned() + "\n",
        )
        .exit();
    }
    error.exit()
}
