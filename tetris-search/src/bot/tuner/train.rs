//! `tune train`: rounds of self-play, each followed by learning from the latest lessons.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use fastrand::Rng;
use rayon::prelude::*;
use tetris_core::Rules;

use super::digging::DiggingTable;
use super::learning::{Learner, Lesson, Table, gain_error, random_network};
use super::stacking::{ARCADE_SPEEDS, NES_SPEEDS, Speed, StackingTable};
use super::versus::VersusTable;
use crate::bot::judge::LOSS;
use crate::bot::network::Network;
use crate::bot::weights::Weights;

#[derive(clap::Args)]
pub(super) struct Options {
    /// Where to write the weights
    output: PathBuf,
    /// Weights to start from [default: random ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// What to practise
    #[arg(long, value_enum, default_value_t = Weights::Guideline)]
    job: Weights,
    /// How many rounds to play; each has 2,048 lessons
    #[arg(long, value_name = "N", default_value_t = 500)]
    rounds: u32,
    /// How many lines of each length a search goes on from
    #[arg(long, value_name = "N", default_value_t = 8)]
    width: usize,
    /// The size of the first steps of learning; it falls evenly to a tenth
    #[arg(long, default_value_t = 0.001)]
    rate: f32,
    /// An error counts as at most this much gain, so that rare, wild ones do not drown the rest
    #[arg(long, value_name = "GAIN", default_value_t = f32::INFINITY)]
    clip: f32,
    /// How many rounds' lessons are learned from
    #[arg(long, value_name = "N", default_value_t = 100)]
    memory: usize,
    /// How far the weights that play follow those that learn in a round; less evens out more noise
    #[arg(long, value_name = "SHARE", default_value_t = 0.25)]
    following: f32,
    /// In versus, what topping out costs, in rows of attack
    #[arg(long, value_name = "ROWS", default_value_t = LOSS)]
    loss: f32,
    /// Round the weights to this many 2,048ths, so that the file compresses better
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    grain: u8,
    /// The same seed and options give the same weights, on any number of threads
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

const TABLES: usize = 128;
const LESSONS_AT_A_TABLE: usize = 16;
/// The steps of learning in a round, and the lessons of each. So a lesson is used eight times.
const STEPS: usize = 128;
const BATCH: usize = 128;

pub(super) fn run(options: &Options) -> Result<()> {
    let mut random = Rng::with_seed(options.seed);
    let start =
        options.from.as_deref().map(|path| super::files::read(path, options.job)).transpose()?;
    let mut playing = start.unwrap_or_else(|| random_network(options.job.cases(), &mut random));
    let mut learner = Learner::new(playing.clone(), options.clip.abs());
    let tables = (0..TABLES).map(|index| table(options, index, Rng::with_seed(random.u64(..))));
    let mut tables = tables.collect::<Result<Vec<_>>>()?;
    let (mut memory, mut progress) = (VecDeque::new(), Progress::new());

    for round in 0..options.rounds {
        let network = Arc::new(playing.clone());
        let sit = |table: &mut Box<dyn Table>| {
            [(); LESSONS_AT_A_TABLE].map(|()| table.next_lesson(&network))
        };
        let lessons: Vec<_> = tables.par_iter_mut().flat_map_iter(sit).collect();
        progress.note(round + 1, &playing, &lessons);
        // Early lessons soon go stale, so the memory grows with the rounds.
        let kept = options.memory.min(1 + round as usize / 3).max(1) * lessons.len();
        memory.extend(lessons);
        memory.drain(..memory.len().saturating_sub(kept));

        let rate = options.rate * (1.0 - 0.9 * round as f32 / options.rounds as f32);
        for _ in 0..STEPS {
            let pick = |_| &memory[random.usize(..memory.len())][random.usize(..2)][..];
            learner.step((0..BATCH).map(pick), rate);
        }
        let learned = learner.network.rows.iter().flat_map(|row| &row.0);
        for (weight, learned) in playing.rows.iter_mut().flat_map(|row| &mut row.0).zip(learned) {
            *weight += (learned - *weight) * options.following;
        }
        super::files::write(&options.output, &playing, options.grain)?;
    }
    Ok(())
}

fn table(options: &Options, index: usize, random: Rng) -> Result<Box<dyn Table>> {
    let (loss, width) = (options.loss, options.width);
    let stacking = |rules, speeds: &[Speed], random| {
        StackingTable::new(&rules, speeds[index % speeds.len()], random)
    };
    Ok(match options.job {
        Weights::Guideline => Box::new(VersusTable::new(Rules::guideline(), loss, width, random)),
        Weights::League => Box::new(VersusTable::new(Rules::league(), loss, width, random)),
        Weights::Nes => Box::new(stacking(Rules::nes(), NES_SPEEDS, random)?),
        Weights::Arcade => Box::new(stacking(Rules::arcade(), ARCADE_SPEEDS, random)?),
        Weights::Dig => Box::new(DiggingTable::new(width, random)),
    })
}

/// Means over the latest rounds, taken before their lessons are learned from.
struct Progress {
    start: Instant,
    lessons: f64,
    /// Of the first rival's gain and risk, and of the error.
    sums: [f64; 3],
}

impl Progress {
    fn new() -> Self {
        Self { start: Instant::now(), lessons: 0.0, sums: [0.0; 3] }
    }

    fn note(&mut self, round: u32, network: &Network, lessons: &[Lesson]) {
        for [rivals, _] in lessons {
            let figures = [rivals[0].found.gain, rivals[0].found.risk, gain_error(network, rivals)];
            self.sums = std::array::from_fn(|i| self.sums[i] + f64::from(figures[i]));
            self.lessons += 1.0;
        }
        if round.is_multiple_of(25) {
            let [gain, risk, error] = self.sums.map(|sum| sum / self.lessons);
            let (seconds, error) = (self.start.elapsed().as_secs(), error.sqrt());
            eprintln!(
                "round {round}, {seconds} s: gain {gain:.2}, risk {risk:.3}, error {error:.3}"
            );
            *self = Self { start: self.start, ..Self::new() };
        }
    }
}
