//! `tetris-cli solve`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};
use tetris_app::options::{GameOptions, preset_parser};
use tetris_app::{board_file, text};
use tetris_core::fumen::{self, Page};
use tetris_core::rules::Preset;
use tetris_core::{Cells, Piece, Stack};
use tetris_search::solve::{Chance, Pattern, PatternError, Solution, Solver};

use super::report::picture;
use crate::output;

const USUAL_HEIGHT: i32 = 4;
/// How many failed queues the text lists.
const FAILED_SHOWN: usize = 10;
const PROGRESS_STEPS: f32 = 1000.0;

#[derive(clap::Args)]
pub struct Options {
    /// The queues, as solution-finder writes them, such as TIOLJSZ or 'T,*p4'
    #[arg(long)]
    pattern: String,
    /// The board to clear [default: an empty one]
    #[arg(long, value_name = "FILE_OR_FUMEN")]
    board: Option<PathBuf>,
    /// How many rows to clear [default: the number on the board's first line, or else 4]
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
    chance: Chance,
    all: Option<Vec<Solution>>,
    /// With every solution, a page for each. With one queue, a page for each piece of its solution.
    /// It is `None` if there are no pages, or if a fumen cannot hold the board.
    fumen: Option<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let pattern = options.pattern.parse().map_err(|error| point_at(&options.pattern, &error))?;
    let game = GameOptions {
        preset: options.preset,
        rules: options.rules.clone(),
        ..GameOptions::default()
    };
    let rules = game.recipe(Preset::Guideline)?.rules;
    let (stack, stated_height) = match &options.board {
        Some(board) => board_file::read_with_height(board)?,
        None => (Stack::new(rules.width(), rules.height())?, None),
    };
    let height = options.height.or(stated_height).unwrap_or(USUAL_HEIGHT);
    let solver =
        Solver::new(&rules, stack.board(), height)?.with_hold(rules.hold() && !options.no_hold);

    let threads = options.threads.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let answer = pool.install(|| answer(&solver, &stack, &pattern, options.all))?;
    if options.json {
        output::print_json(&as_json(&answer))
    } else {
        output::print(as_text(&answer))
    }
}

/// Quotes the pattern from the mistake on, since an error is shown on one line.
fn point_at(pattern: &str, error: &PatternError) -> anyhow::Error {
    let rest: String = pattern.chars().skip(error.position()).collect();
    anyhow!(
        "--pattern, character {}, at `{}`: {error}",
        error.position() + 1,
        text::shortened(&rest, 12)
    )
}

fn answer(solver: &Solver, stack: &Stack, pattern: &Pattern, wants_all: bool) -> Result<Answer> {
    // It draws only when standard error is a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?;
    let bar = ProgressBar::new(PROGRESS_STEPS as u64).with_style(style);
    let show = |done: f32| bar.set_position((done * PROGRESS_STEPS) as u64);
    let found = match wants_all {
        true => solver.chance_and_all(pattern, show).map(|(chance, all)| (chance, Some(all))),
        false => solver.chance(pattern, show).map(|chance| (chance, None)),
    };
    let (chance, all) = found.context("--pattern")?;
    bar.finish_and_clear();

    let pages: Vec<_> = match (&all, chance.example().filter(|_| chance.total() == 1)) {
        (Some(all), _) => all.iter().map(|solution| Page::new(solution.stack().clone())).collect(),
        (None, Some(solution)) => page_for_each_piece(stack, solution),
        (None, None) => Vec::new(),
    };
    let fumen = (!pages.is_empty()).then(|| fumen::encode(pages).ok()).flatten();
    Ok(Answer { chance, all, fumen })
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

fn as_json(Answer { chance, all, fumen }: &Answer) -> Value {
    let failed: Vec<_> = failed_queues(chance).collect();
    let mut json = json!({"solved": chance.solved(), "total": chance.total(), "failed": failed});
    if let Some(all) = all {
        json["solutions"] = all.len().into();
    }
    if all.is_some() || chance.total() == 1 {
        json["fumen"] = fumen.as_deref().into();
    }
    json
}

fn as_text(Answer { chance, all, fumen }: &Answer) -> String {
    let (solved, total) = (chance.solved(), chance.total());
    // It is rounded down, so that 100% means every queue.
    let percent = (solved as f64 / total as f64 * 10_000.0).floor() / 100.0;
    let mut lines = vec![format!("{percent:.2}%: {solved} of {total} queues have a perfect clear")];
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
    lines.extend(fumen.clone());
    lines.join("\n") + "\n"
}
