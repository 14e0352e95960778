//! `tune measure`: whole games of one job, as `tetris-cli bot` plays them.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use tetris_core::{Event, EventKind, Game, Mode, Pace, Placement, Rules, Setup};

use crate::bot::weights::Weights;
use crate::bot::{Budget, Goal, Search};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Job {
    /// The score of 1,075 pieces under `nes`, from level 18 at 12 Hz
    Nes,
    /// The pieces that dig 100 rows under `guideline`
    Dig,
    /// The share of games that earn GM under `arcade` at 15 Hz
    Arcade,
    /// The share of perfect clears that take at most ten pieces, in 500 pieces under `guideline`
    Perfect,
}

#[derive(clap::Args)]
pub(super) struct Options {
    job: Job,
    /// Weights to try [default: the bot's own]
    weights: Option<PathBuf>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: u64,
    /// The first game's seed; training deals its own pieces, and uses none
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The nodes for a move
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    nodes: u64,
}

/// A game, and what is noted as it is played.
struct Run {
    game: Game,
    /// How many pieces each perfect clear took.
    perfect_clears: Vec<u64>,
    since_perfect_clear: u64,
    thinking: Vec<Duration>,
}

pub(super) fn run(options: &Options) -> Result<()> {
    ensure!(options.games > 1, "--games must be at least 2");
    if let Some(path) = &options.weights {
        let weights = match options.job {
            Job::Nes => Weights::Nes,
            Job::Dig => Weights::Dig,
            Job::Arcade => Weights::Arcade,
            Job::Perfect => anyhow::bail!("perfect clears use no weights"),
        };
        let network = super::files::read(path, weights)?;
        weights.network_from(|| network);
    }
    let games = (0..options.games)
        .into_par_iter()
        .map(|index| play(options, options.seed.wrapping_add(index)));
    let runs = games.collect::<Result<Vec<_>>>()?;
    let report = |name: &str, figure: fn(&Run) -> f64| {
        let (mean, margin) = mean_and_margin(&Vec::from_iter(runs.iter().map(figure)));
        println!("{name}: {mean:.3} ± {margin:.3}");
    };
    match options.job {
        Job::Nes => {
            report("score", |run| run.game.score() as f64);
            report("rows", |run| run.game.lines().into());
        }
        Job::Dig => report("pieces", |run| run.game.pieces() as f64),
        Job::Arcade => {
            report("GM", |run| {
                f64::from(run.game.grade().is_some_and(|grade| grade.to_string() == "GM"))
            });
            report("score", |run| run.game.score() as f64);
        }
        Job::Perfect => {
            let clears = runs.iter().flat_map(|run| &run.perfect_clears);
            let (mean, margin) =
                mean_and_margin(&Vec::from_iter(clears.map(|&pieces| f64::from(pieces <= 10))));
            println!("in a row: {mean:.3} ± {margin:.3}");
            report("perfect clears", |run| run.perfect_clears.len() as f64);
        }
    }
    let mut times: Vec<_> = runs.iter().flat_map(|run| &run.thinking).collect();
    times.sort();
    let [median, high, most] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("a move: median {median:.1?}, 99th percentile {high:.1?}, most {most:.1?}");
    Ok(())
}

fn play(options: &Options, seed: u64) -> Result<Run> {
    let (setup, hz, pieces) = match options.job {
        Job::Nes => (Setup::new(Rules::nes(), seed).level(18), 12, 1075),
        Job::Dig => (Setup::new(Rules::guideline(), seed).mode(Mode::dig(100)), 0, 1000),
        Job::Arcade => (Setup::new(Rules::arcade(), seed), 15, 1000),
        Job::Perfect => (Setup::new(Rules::guideline(), seed), 0, 500),
    };
    let (game, pace) = (setup.start()?, Pace::new(hz));
    let goal = if options.job == Job::Perfect { Goal::PerfectClears } else { Goal::of(&game) };
    let mut run =
        Run { game, perfect_clears: Vec::new(), since_perfect_clear: 0, thinking: Vec::new() };
    let mut thinking = Duration::ZERO;
    while run.game.pieces() < pieces && run.game.check_game_over().is_none() {
        let (start, mut search) = (Instant::now(), Search::for_game(&run.game, goal, pace));
        search.think(Budget::nodes(options.nodes));
        let plan = search.plan();
        thinking += start.elapsed();
        match plan {
            Some(plan) => {
                run.place(pace, plan.first()).context("the bot's move was refused")?;
                run.thinking.push(std::mem::take(&mut thinking));
            }
            None => run.game.advance(run.game.ticks_until_entry().unwrap_or(1), |_| {}),
        }
    }
    Ok(run)
}

impl Run {
    fn place(&mut self, pace: Option<Pace>, placement: Placement) -> Result<()> {
        let Self { game, perfect_clears, since_perfect_clear, .. } = self;
        let mut note = |event: Event| {
            if let EventKind::Locked { lock, .. } = event.kind() {
                *since_perfect_clear += 1;
                perfect_clears
                    .extend(lock.perfect_clear().then(|| std::mem::take(since_perfect_clear)));
            }
        };
        let Some(pace) = pace else { return Ok(game.play(placement, note)?) };
        let inputs = pace.inputs(game, placement)?;
        let lock_tick = inputs.lock_tick();
        for (tick, input) in inputs {
            game.advance(tick - game.tick(), &mut note);
            if game.check_game_over().is_some() {
                return Ok(());
            }
            game.apply(input, &mut note)?;
        }
        game.advance(lock_tick - game.tick(), note);
        Ok(())
    }
}

/// The mean, and half the width of its 95% interval.
fn mean_and_margin(figures: &[f64]) -> (f64, f64) {
    let count = figures.len() as f64;
    let mean = figures.iter().sum::<f64>() / count;
    let variance =
        figures.iter().map(|figure| (figure - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, 1.96 * (variance / count).sqrt())
}
