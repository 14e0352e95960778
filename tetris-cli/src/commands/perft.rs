//! `tetris-cli perft`.

use std::time::Instant;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde_json::json;
use tetris_app::platform::Platform;
use tetris_core::rules::Preset;
use tetris_core::{Handling, Mode, Piece, Position, Rules, perft};
use tetris_desktop::Desktop;
use tetris_desktop::options::GameOptions;

use crate::output;

/// Each piece multiplies the work by about twenty, so no usual board comes near this.
const MAX_DEPTH: usize = 64;

/// The game options that make no difference to a count, and are left out of the help.
const UNUSED: [&str; 7] = ["mode", "lines", "seed", "level", "hold", "last_from_hold", "load"];

#[derive(clap::Args)]
#[command(mut_arg("queue", |queue| queue.required(true).help("The pieces to place, one a level, such as IOLJSZT")))]
#[command(mut_args(|arg| { let unused = UNUSED.contains(&arg.get_id().as_str()); arg.hide(unused) }))]
pub struct Options {
    /// How many threads to use
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub game: GameOptions,
}

pub fn run(options: &Options) -> Result<()> {
    let mut recipe = options.game.recipe(Preset::Guideline)?;
    let pieces = recipe.queue.clone().unwrap_or_default();
    ensure!(pieces.len() <= MAX_DEPTH, "--queue: the limit for perft is {MAX_DEPTH} pieces");
    recipe.rules = recipe.rules.to_builder().lock_out(false).build()?;
    (recipe.mode, recipe.hold, recipe.last_from_hold) = (Mode::Endless, None, false);
    let position = recipe.start(Handling::new(), Desktop.seed())?.game().position();

    let started = Instant::now();
    let nodes = match options.threads {
        1 => perft(&recipe.rules, &position, &pieces),
        threads => {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build()?;
            pool.install(|| in_parallel(&recipe.rules, position, &pieces))
        }
    };
    let seconds = started.elapsed().as_secs_f64();
    if options.json {
        return output::print_json(&json!({"nodes": nodes}));
    }
    output::print(format_args!(
        "{nodes} nodes in {seconds:.3} s, {:.1} million a second\n",
        nodes as f64 / seconds.max(1e-9) / 1e6
    ))
}

/// Counts on several threads. The last three pieces are too little work to share, so each thread
/// counts those alone.
fn in_parallel(rules: &Rules, mut position: Position, pieces: &[Piece]) -> u64 {
    let [first, rest @ ..] = pieces else { return 1 };
    if rest.len() < 3 {
        return perft(rules, &position, pieces);
    }
    position.forget_pieces();
    position.supply(rules, *first);
    let placements: Vec<_> = position.placements(rules).iter().collect();
    let count = |placement| {
        let mut child = position;
        child.play(rules, placement);
        in_parallel(rules, child, rest)
    };
    placements.into_par_iter().map(count).sum()
}
