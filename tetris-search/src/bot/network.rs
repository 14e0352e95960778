//! The small neural network that judges a position.
//!
//! Each of the position's facts adds its own row of weights to a sum, and one hidden layer follows. It uses
//! only sums and products, in a fixed order, so every processor gives the same result.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::facts::Facts;

pub(super) const LANES: usize = 16;
/// How many rows of weights each fact has, and how many numbers that makes.
pub(super) const ROWS_OF_A_FACT: usize = 2;
pub(super) const SUM: usize = ROWS_OF_A_FACT * LANES;
pub(super) type Sum = [Row; ROWS_OF_A_FACT];
pub(super) const NO_FACTS: Sum = [Row::ZERO; _];

/// The rows that follow those of the facts: the hidden layer's with its bias, and the two outputs'.
pub(super) const LAST_ROWS: usize = SUM + 1 + 2;
/// A file holds each weight in this many parts of 1, as 16 bits with the sign last. All the low bytes come
/// before all the high ones, which makes it a sixth smaller when gzipped.
pub(super) const STORED_ONE: f32 = 2048.0;
/// The first output is in this many rewards, so that weights stay near 1.
pub(super) const GAIN_UNIT: f32 = 8.0;

/// As many numbers as fill a cache line, or the widest vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [f32; LANES]);

impl Row {
    pub(super) const ZERO: Self = Self([0.0; _]);

    #[inline(always)]
    pub(super) fn vector<S: Simd>(&self, simd: S) -> f32x16<S> {
        self.0.simd_into(simd)
    }
}

#[derive(Clone)]
pub(super) struct Network {
    pub(super) rows: Vec<Row>,
}

/// What the network expects of the rest of a game. What comes later counts for less.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    /// The rewards that will come: in versus, the rows that will be sent.
    pub(super) gain: f32,
    /// The chance of topping out.
    pub(super) risk: f32,
}

impl Estimate {
    /// One figure for both, given what topping out costs.
    #[inline(always)]
    pub(super) fn worth(self, loss: f32) -> f32 {
        self.gain - loss * self.risk
    }
}

impl Network {
    pub(super) fn read(file: &[u8]) -> Self {
        let (low, high) = file.split_at(file.len() / 2);
        let weight = |low: u8, high: u8| {
            let bits = i32::from(u16::from_le_bytes([low, high]));
            (bits >> 1 ^ -(bits & 1)) as f32 / STORED_ONE
        };
        let rows = low.as_chunks::<LANES>().0.iter().zip(high.as_chunks::<LANES>().0);
        let row = |(low, high): (&[u8; LANES], &[u8; LANES])| {
            Row(std::array::from_fn(|i| weight(low[i], high[i])))
        };
        Self { rows: rows.map(row).collect() }
    }

    /// How many rows a network has that knows this many cases.
    #[cfg(any(test, feature = "tuner"))]
    pub(super) const fn size(cases: usize) -> usize {
        cases * ROWS_OF_A_FACT + LAST_ROWS
    }

    /// The rows of the facts, those of the hidden layer with its bias last, and those of the outputs.
    #[inline]
    pub(super) fn layers(&self) -> (&[Sum], &[Row], &[Row]) {
        let (facts, rest) = self.rows.split_at(self.rows.len() - LAST_ROWS);
        let (hidden, outputs) = rest[..LAST_ROWS].split_at(SUM + 1);
        (facts.as_chunks().0, hidden, outputs)
    }

    /// The sum with these facts' rows added.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&self, simd: S, sum: &Sum, facts: &Facts) -> Sum {
        let (of_facts, ..) = self.layers();
        let mut vectors = [Row::ZERO.vector(simd); ROWS_OF_A_FACT];
        for part in 0..ROWS_OF_A_FACT {
            vectors[part] = sum[part].vector(simd);
        }
        for &case in facts.cases() {
            for part in 0..ROWS_OF_A_FACT {
                vectors[part] += of_facts[usize::from(case)][part].vector(simd);
            }
        }
        let mut sum = *sum;
        for part in 0..ROWS_OF_A_FACT {
            sum[part].0 = *vectors[part];
        }
        sum
    }

    #[inline(always)]
    pub(super) fn hidden<S: Simd>(&self, simd: S, sum: &Sum) -> Row {
        let ((_, rows, _), zero) = (self.layers(), Row::ZERO.vector(simd));
        // Four sums do not wait for each other, as the steps of one would.
        let mut sums = [rows[SUM].vector(simd), zero, zero, zero];
        for part in 0..ROWS_OF_A_FACT {
            // Through memory, each input is spread over a vector by the load that reads it.
            let inputs = *sum[part].vector(simd).max(zero);
            let inputs = std::hint::black_box(&inputs);
            for lane in 0..LANES {
                sums[lane % 4] += rows[part * LANES + lane].vector(simd) * inputs[lane];
            }
        }
        Row(*((sums[0] + sums[1]) + (sums[2] + sums[3])).max(zero))
    }

    /// What it expects, given a sum and the facts that are not yet in it.
    #[inline(always)]
    pub(super) fn estimate<S: Simd>(&self, simd: S, sum: &Sum, facts: &Facts) -> Estimate {
        let sum = self.add(simd, sum, facts);
        self.output(simd, &sum, &self.hidden(simd, &sum))
    }

    /// The first two numbers of the sum also go straight to the outputs, which speeds learning.
    #[inline(always)]
    pub(super) fn output<S: Simd>(&self, simd: S, sum: &Sum, hidden: &Row) -> Estimate {
        let (_, _, outputs) = self.layers();
        Estimate {
            gain: GAIN_UNIT * (sum[0].0[0] + dot(simd, hidden, &outputs[0])),
            risk: chance(sum[0].0[1] + dot(simd, hidden, &outputs[1])),
        }
    }
}

#[inline(always)]
pub(super) fn dot<S: Simd>(simd: S, a: &Row, b: &Row) -> f32 {
    let (low, high) = (a.vector(simd) * b.vector(simd)).split();
    let (low, high) = (low + high).split();
    let [a, b, c, d] = *(low + high);
    (a + c) + (b + d)
}

/// The logistic function. (1 + x/32)³² stands for eˣ, whose last digits differ between platforms.
#[inline]
fn chance(x: f32) -> f32 {
    let odds = (0..5).fold(1.0 + x.clamp(-16.0, 16.0) / 32.0, |power, _| power * power);
    odds / (1.0 + odds)
}
