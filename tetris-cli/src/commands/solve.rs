//! `tetris-cli solve`.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};
use tetris_app::store::files;
use tetris_core::fumen::{self, EncodeError, Page};
use tetris_core::rules::Preset;
use tetris_core::{Cells, Piece, Stack};
use tetris_desktop::Desktop;
use tetris_desktop::options::{preset_parser, read_board, read_rules};
use tetris_formats::board::StartingBoard;
use tetris_formats::internal::wording::shortened;
use tetris_formats::text::SMALL;
use tetris_search::solve::{Chance, Pattern, Solution, Solver};

use super::report::picture;
use crate::output;

const USUAL_HEIGHT: i32 = 4;
/// How many failed queues the text lists.
const FAILED_SHOWN: usize = 10;
const PROGRESS_STEPS: f32 = 1000.0;

#[derive(clap::Args)]
pub struct Options {
    /// The queues, as solution-finder writes them, such as TIOLJSZ or 'T,*p4' [default: the
    /// quiz or the --patterns in the fumen's comment]
    #[arg(long, required_unless_present_any = ["pattern_file", "board"])]
    pattern: Option<String>,
    /// A file of patterns, one on each line
    #[arg(long, value_name = "FILE", conflicts_with = "pattern")]
    pattern_file: Option<PathBuf>,
    /// The board to clear [default: an empty one]
    #[arg(long, value_name = "FILE_OR_FUMEN")]
    board: Option<PathBuf>,
    /// How many rows to clear [default: the number above the board's rows or in its fumen's comment, or else 4]
    #[arg(long, value_name = "N")]
    height: Option<i32>,
    /// Play without hold
    #[arg(long)]
    no_hold: bool,
    /// Find every solution too
    #[arg(long)]
    all: bool,
    /// The rules whose pieces and turns to use [default: guideline]
    #[arg(long, value_name = "NAME", value_parser = preset_parser(), ignore_case = true)]
    preset: Option<Preset>,
    /// Custom rules, in TOML
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    rules: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

struct Answer {
    height: i32,
    chance: Chance,
    all: Option<Vec<Solution>>,
    /// With every solution, a page for each. With one queue, a page for each piece of its solution.
    /// It is `None` if there are no pages.
    fumen: Option<Result<String, EncodeError>>,
}

pub fn run(options: &Options) -> Result<()> {
    let rules = read_rules(options.rules.as_deref(), options.preset.unwrap_or(Preset::Guideline))?;
    let board = match &options.board {
        Some(board) => read_board(board)?,
        None => StartingBoard::new(Stack::new(rules.width(), rules.height())?),
    };
    let pattern = match (&options.pattern, &options.pattern_file, &board.pattern) {
        (Some(pattern), ..) => parse_pattern(pattern).context("--pattern")?,
        (_, Some(path), _) => files::read_text(&Desktop, path, SMALL, parse_pattern)?,
        (.., Some(pattern)) => parse_pattern(pattern).context("the fumen's comment")?,
        _ => bail!("the board names no pieces, so give --pattern or --pattern-file"),
    };
    let height = options.height.or(board.height).unwrap_or(USUAL_HEIGHT);
    let solver = Solver::new(&rules, board.stack.board(), height)
        .with_context(|| format!("at height {height}"))?
        .with_hold(rules.hold() && !options.no_hold && !board.avoids_hold);

    let threads = options.threads.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let answer = pool.install(|| answer(&solver, &board.stack, height, &pattern, options.all))?;
    if options.json {
        output::print_json(&as_json(&answer))
    } else {
        output::print(as_text(&answer))
    }
}

/// An error quotes the pattern from the mistake on, since it is shown on one line.
fn parse_pattern(pattern: &str) -> Result<Pattern> {
    let pattern = pattern.replace("\r\n", "\n").replace('\r', "\n");
    Pattern::from_str(&pattern).map_err(|error| {
        let before: String = pattern.chars().take(error.position()).collect();
        let character = before.chars().rev().take_while(|&sign| sign != '\n').count() + 1;
        let line = match before.matches('\n').count() {
            0 => String::new(),
            above => format!("line {}, ", above + 1),
        };
        let rest = pattern[before.len()..].lines().next().unwrap_or_default();
        match shortened(rest, 12).as_str() {
            "" => anyhow!(error),
            rest => anyhow!("{line}character {character}, at `{rest}`: {error}"),
        }
    })
}

fn answer(
    solver: &Solver,
    stack: &Stack,
    height: i32,
    pattern: &Pattern,
    wants_all: bool,
) -> Result<Answer> {
    // It draws only when standard error is a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?;
    let bar = ProgressBar::new(PROGRESS_STEPS as u64).with_style(style);
    let show = |done: f32| bar.set_position((done * PROGRESS_STEPS) as u64);
    let found = match wants_all {
        true => solver.chance_and_all(pattern, show).map(|(chance, all)| (chance, Some(all))),
        false => solver.chance(pattern, show).map(|chance| (chance, None)),
    };
    let (chance, all) = found.context("the pattern")?;
    bar.finish_and_clear();

    let pages: Vec<_> = match (&all, chance.example().filter(|_| chance.total() == 1)) {
        (Some(all), _) => all.iter().map(|solution| Page::new(solution.stack().clone())).collect(),
        (None, Some(solution)) => page_for_each_piece(stack, solution),
        (None, None) => Vec::new(),
    };
    let fumen = (!pages.is_empty()).then(|| fumen::encode(pages));
    Ok(Answer { height, chance, all, fumen })
}

fn page_for_each_piece(given: &Stack, solution: &Solution) -> Vec<Page> {
    // The given stack may have fewer rows than the solution needs.
    let mut stack = Stack::new(given.board().width(), 20).expect("it is a board's width");
    for (x, y) in (0..given.board().width())
        .flat_map(|x| (0..given.board().stack_height()).map(move |y| (x, y)))
    {
        stack.set(x, y, given.tile(x, y));
    }
    let page = |&(piece, cells): &(Piece, Cells)| {
        stack.destroy_lines();
        let page = Page::new(stack.clone()).with_piece(piece, cells);
        cells.into_iter().for_each(|(x, y)| stack.set(x, y, Some(piece.into())));
        page
    };
    solution.moves().iter().map(page).collect()
}

fn failed_queues(chance: &Chance) -> impl Iterator<Item = String> {
    chance.failed().map(|queue| queue.iter().map(|piece| piece.letter()).collect())
}

fn as_json(Answer { height, chance, all, fumen }: &Answer) -> Value {
    let failed: Vec<_> = failed_queues(chance).collect();
    let mut json = json!({"solved": chance.solved(), "total": chance.total(), "height": height, "failed": failed});
    if let Some(all) = all {
        json["solutions"] = all.len().into();
    }
    if all.is_some() || chance.total() == 1 {
        json["fumen"] = match fumen {
            Some(Ok(fumen)) => fumen.as_str().into(),
            Some(Err(_)) | None => Value::Null,
        };
    }
    json
}

fn as_text(Answer { height, chance, all, fumen }: &Answer) -> String {
    let (solved, total) = (chance.solved(), chance.total());
    // Halves round up, but 100% always means every queue.
    let percent = (solved as f64 * 10_000.0 / total as f64).round() / 100.0;
    let percent = if solved < total { percent.min(99.99) } else { percent };
    let mut lines = vec![format!(
        "{percent:.2}%: {solved} of {total} queues have a perfect clear at height {height}"
    )];
    if solved < total {
        let shown: Vec<_> = failed_queues(chance).take(FAILED_SHOWN).collect();
        let more =
            if total - solved > FAILED_SHOWN { ", and more; --json lists them all" } else { "" };
        lines.push(format!("Failed: {}{more}", shown.join(" ")));
    }
    lines.extend(all.as_ref().map(|all| format!("Solutions: {}", all.len())));
    if let Some(example) = chance.example() {
        let order: String = example.moves().iter().map(|(piece, _)| piece.letter()).collect();
        lines.push(format!(
            "\nPlayed as {order}:\n{}",
            picture(example.stack(), None, 1).trim_end()
        ));
    }
    lines.extend(
        fumen.clone().map(|fumen| fumen.unwrap_or_else(|error| format!("No fumen: {error}"))),
    );
    lines.join("\n") + "\n"
}
