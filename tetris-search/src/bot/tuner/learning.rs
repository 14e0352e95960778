//! Fits the network to lessons, by gradient descent with RMSProp's step sizes.

use std::sync::Arc;

use fastrand::Rng;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::bot::facts::Facts;
use crate::bot::network::{
    Estimate, GAIN_UNIT, LANES, LAST_ROWS, NO_FACTS, Network, ROWS_OF_A_FACT, Row, SUM, Sum, dot,
};

/// A search needs only the differences between rivals, so the error that they share counts this little.
const SHARED_ERROR: f32 = 0.2;
/// How much an error in the risk counts, beside one in the gain.
const RISK_WEIGHT: f32 = 4.0;
/// The share of each weight that fades in a step, for each unit of the rate.
const FADING: f32 = 0.02;

/// A position, and what a search from it found.
#[derive(Clone)]
pub(super) struct Example {
    pub(super) facts: Facts,
    pub(super) found: Estimate,
}

/// A few rival positions from one search, twice over: with other pieces, or in mirror image.
///
/// All rivals get the same luck, so their differences show with little noise. They are positions that the
/// network liked, which is where its mistakes would mislead a search.
pub(super) type Lesson = [Vec<Example>; 2];

/// A game that goes on from round to round, and makes lessons.
pub(super) trait Table: Send {
    fn next_lesson(&mut self, network: &Arc<Network>) -> Lesson;
}

pub(super) struct Learner {
    pub(super) network: Network,
    gradient: Vec<Row>,
    /// The running mean of each weight's squared gradient.
    squares: Vec<Row>,
    /// The most that an error counts for, as one in the gain.
    clip: f32,
}

impl Learner {
    pub(super) fn new(network: Network, clip: f32) -> Self {
        let rows = network.rows.len();
        Self { network, gradient: vec![Row::ZERO; rows], squares: vec![Row([1.0; _]); rows], clip }
    }

    /// Learns from some groups of rivals at once.
    pub(super) fn step<'a>(&mut self, groups: impl Iterator<Item = &'a [Example]>, rate: f32) {
        let Self { network, gradient, squares, clip } = self;
        for rivals in groups {
            dispatch!(Level::new(), simd => add_gradient(simd, network, rivals, *clip, gradient));
        }
        dispatch!(Level::new(), simd => descend(simd, &mut network.rows, gradient, squares, rate));
    }
}

/// A network that knows nothing.
pub(super) fn random_network(cases: usize, random: &mut Rng) -> Network {
    let row = |index| {
        let spread = if index < cases * ROWS_OF_A_FACT { 0.05 } else { 0.5 };
        Row(std::array::from_fn(|_| (random.f32() - 0.5) * spread))
    };
    Network { rows: (0..Network::size(cases)).map(row).collect() }
}

pub(super) fn estimate(network: &Network, facts: &Facts) -> Estimate {
    dispatch!(Level::new(), simd => Pass::of(simd, network, facts).output)
}

/// The mean squared error in the gain, once what the rivals share is taken off.
pub(super) fn gain_error(network: &Network, rivals: &[Example]) -> f32 {
    let error = |example: &Example| estimate(network, &example.facts).gain - example.found.gain;
    let errors: Vec<_> = rivals.iter().map(error).collect();
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    errors.iter().map(|error| (error - mean) * (error - mean)).sum::<f32>() / errors.len() as f32
}

/// One position's way through the network.
struct Pass {
    sum: Sum,
    hidden: Row,
    output: Estimate,
}

impl Pass {
    #[inline(always)]
    fn of<S: Simd>(simd: S, network: &Network, facts: &Facts) -> Self {
        let sum = network.add(simd, &NO_FACTS, facts);
        let hidden = network.hidden(simd, &sum);
        Self { sum, hidden, output: network.output(simd, &sum, &hidden) }
    }
}

#[inline(always)]
fn add_gradient<S: Simd>(
    simd: S,
    network: &Network,
    rivals: &[Example],
    clip: f32,
    gradient: &mut [Row],
) {
    let (mut passes, mut shared) = (Vec::with_capacity(rivals.len()), [0.0; 2]);
    for Example { facts, found } in rivals {
        let pass = Pass::of(simd, network, facts);
        let errors = [
            (pass.output.gain - found.gain) / GAIN_UNIT,
            (pass.output.risk - found.risk) * RISK_WEIGHT,
        ];
        shared = [0, 1].map(|output| shared[output] + errors[output] / rivals.len() as f32);
        passes.push((pass, errors));
    }
    let (_, hidden_rows, output_rows) = network.layers();
    let (of_facts, rest) = gradient.split_at_mut(gradient.len() - LAST_ROWS);
    let (of_hidden, of_outputs) = rest.split_at_mut(SUM + 1);

    for (example, (Pass { sum, hidden, .. }, errors)) in rivals.iter().zip(passes) {
        let (mut at_hidden, mut at_sum) = (Row::ZERO, [Row::ZERO; ROWS_OF_A_FACT]);
        for output in 0..2 {
            let error = errors[output] - (1.0 - SHARED_ERROR) * shared[output];
            let error = error.min(clip / GAIN_UNIT).max(-clip / GAIN_UNIT);
            add_scaled(simd, &mut of_outputs[output], &hidden, error);
            add_scaled(simd, &mut at_hidden, &output_rows[output], error);
            at_sum[0].0[output] = error;
        }
        for (slope, number) in at_hidden.0.iter_mut().zip(hidden.0) {
            *slope = if number > 0.0 { *slope } else { 0.0 };
        }
        add_scaled(simd, &mut of_hidden[SUM], &at_hidden, 1.0);
        for (i, &number) in sum.iter().flat_map(|row| &row.0).enumerate() {
            if number > 0.0 {
                add_scaled(simd, &mut of_hidden[i], &at_hidden, number);
                at_sum[i / LANES].0[i % LANES] += dot(simd, &hidden_rows[i], &at_hidden);
            }
        }
        for &case in example.facts.cases() {
            let rows = &mut of_facts[usize::from(case) * ROWS_OF_A_FACT..];
            for (row, slopes) in rows.iter_mut().zip(&at_sum) {
                add_scaled(simd, row, slopes, 1.0);
            }
        }
    }
}

#[inline(always)]
fn add_scaled<S: Simd>(simd: S, sum: &mut Row, row: &Row, factor: f32) {
    sum.0 = *(sum.vector(simd) + row.vector(simd) * factor);
}

/// Takes a step against the gradient, and clears it.
#[inline(always)]
fn descend<S: Simd>(
    simd: S,
    rows: &mut [Row],
    gradient: &mut [Row],
    squares: &mut [Row],
    rate: f32,
) {
    for ((row, slopes), squares) in rows.iter_mut().zip(gradient).zip(squares) {
        let (weight, slope) = (row.vector(simd), slopes.vector(simd));
        // The small number keeps a rare fact's steps from growing without limit.
        let square = squares.vector(simd) * 0.995 + (slope * slope + 1e-3) * 0.005;
        row.0 = *(weight - (slope / square.sqrt() + weight * FADING) * rate);
        (squares.0, *slopes) = (*square, Row::ZERO);
    }
}
