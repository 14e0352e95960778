//! The judge that stacks for four-row clears, with one preview and against gravity.
//!
//! A game has only so many rows, so a smaller clear costs what its rows could have scored.

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};
use tetris_core::rules::Locking;
use tetris_core::{Piece, Position, Rules};

use super::outlook::Outlook;
use crate::bot::facts::{FULL, Facts, Kind, ONES, WIDTH, count_at, runs};
use crate::bot::network::{Estimate, NO_FACTS, Network, Sum};
use crate::bot::weights::Weights;

pub const DISCOUNT: f32 = 0.98;

/// A column, and its height.
const HEIGHT: Kind<2> = Kind::after(0, [10, 20]);
/// An inner column, and the steps to its two neighbours, from −3 to 3.
const STEPS: Kind<3> = Kind::after(HEIGHT.end(), [8, 7, 7]);
/// A column that is three or more below both of its neighbours, and how much more.
const WELL: Kind<2> = Kind::after(STEPS.end(), [10, 6]);
/// A row with no hole: its empty cells, and how many runs they make.
const OPEN_ROW: Kind<2> = Kind::after(WELL.end(), [9, 4]);
/// The lowest column, and how many rows from its top up lack no other cell.
const READY: Kind<2> = Kind::after(OPEN_ROW.end(), [10, 9]);
/// A row with holes: its first hole's cover, the roofs above the row, whether it has one itself, its holes,
/// and its other empty cells.
const CLOSED_ROW: Kind<5> = Kind::after(READY.end(), [6, 3, 2, 2, 3]);
/// The highest roofed hole: its column and its cover.
const ROOF: Kind<2> = Kind::after(CLOSED_ROW.end(), [10, 4]);
/// A roofed hole that a piece might be tucked into: the cells open to the sky on its left and on its right,
/// whether there is a hole under it, and the row's other holes.
const TUCK: Kind<4> = Kind::after(ROOF.end(), [4, 4, 2, 2]);
/// The rows from the highest roofed hole up: the cells that they lack, and how many they are.
const BURIED: Kind<2> = Kind::after(TUCK.end(), [12, 6]);
const PEAK: Kind<1> = Kind::after(BURIED.end(), [22]);
/// Each piece with its count of [`Fits`], and the same for the piece to be played.
const FITS: Kind<2> = Kind::after(PEAK.end(), [7, MANY_FITS + 1]);
const PIECE: Kind<2> = Kind::after(FITS.end(), [7, MANY_FITS + 1]);
const MANY_FITS: usize = 4;
/// Each of these marks that the outlook has reached. So one between those of practice is judged like them.
const FALL: Kind<1> = Kind::after(PIECE.end(), [FALL_MARKS.len()]);
const LOSS: Kind<1> = Kind::after(FALL.end(), [LOSS_MARKS.len()]);
const FALL_MARKS: [u64; 9] = [25, 110, 150, 185, 225, 290, 400, 1000, 3000];
const LOSS_MARKS: [f32; 5] = [22.0, 38.0, 60.0, 100.0, 150.0];

#[cfg(any(test, feature = "tuner"))]
pub const CASES: usize = LOSS.end();
/// Rows below the highest this many hardly matter.
const DEEPEST: usize = 20;
/// About that of level 18 at 12 Hz. With none the bot often tops out, and with more it scores less.
const FALL_OF_DROPS: u64 = 170;

/// For each piece, the places where it would lie flush on the stack. An upright I is not counted.
pub type Fits = [usize; 7];

/// A lock delay changes what stays in reach more than any other rule does.
pub fn weights_for(rules: &Rules) -> Weights {
    if rules.locking() == Locking::Gravity { Weights::Nes } else { Weights::Arcade }
}

#[derive(Clone)]
pub struct Stacking {
    network: Arc<Network>,
    pub outlook: Outlook,
    /// The outlook's facts, with each piece and each count of its fits.
    sums: Arc<[[Sum; MANY_FITS + 1]; 7]>,
}

impl Stacking {
    pub fn new(network: Arc<Network>, outlook: Outlook) -> Self {
        let sum = |piece, fits| {
            let mut facts = Facts::NONE;
            add_outlook(&mut facts, &outlook, piece, fits);
            dispatch!(Level::new(), simd => network.add(simd, &NO_FACTS, &facts))
        };
        let sums = Arc::new(Piece::ALL.map(|piece| std::array::from_fn(|fits| sum(piece, fits))));
        Self { network, outlook, sums }
    }

    /// A straight drop must cross the top of the stack, so it is judged as if gravity kept high places out of reach.
    pub fn for_straight_drops(&self) -> Self {
        let mut outlook = self.outlook;
        outlook.fall = outlook.fall.max(FALL_OF_DROPS);
        Self::new(self.network.clone(), outlook)
    }

    /// If the piece to be played is not known, it is the mean over all seven.
    #[inline(always)]
    pub fn value<S: Simd>(&self, simd: S, position: &Position, lift: i32) -> f32 {
        let (mut board, loss) = (Facts::NONE, self.outlook.loss);
        let fits = add_board(&mut board, position, lift);
        match position.active().map(|active| active.piece().index()) {
            Some(piece) => {
                self.network.estimate(simd, &self.sums[piece][fits[piece]], &board).worth(loss)
            }
            None => {
                self.estimates(simd, &board, fits).iter().map(|one| one.worth(loss)).sum::<f32>()
                    / 7.0
            }
        }
    }

    /// A board's estimate with each piece to be played on it.
    #[inline(always)]
    pub fn estimates<S: Simd>(&self, simd: S, board: &Facts, fits: Fits) -> [Estimate; 7] {
        let (network, mut estimates) = (&self.network, [Estimate { gain: 0.0, risk: 0.0 }; 7]);
        let of_board = network.add(simd, &NO_FACTS, board);
        for (piece, estimate) in estimates.iter_mut().enumerate() {
            let mut sum = self.sums[piece][fits[piece]];
            for (row, other) in sum.iter_mut().zip(&of_board) {
                row.0 = *(row.vector(simd) + other.vector(simd));
            }
            *estimate = network.output(simd, &sum, &network.hidden(simd, &sum));
        }
        estimates
    }
}

pub fn add_outlook(facts: &mut Facts, outlook: &Outlook, piece: Piece, fits: usize) {
    facts.add(&PIECE, [piece.index(), fits]);
    for mark in 0..FALL_MARKS.partition_point(|&mark| mark <= outlook.fall) {
        facts.add(&FALL, [mark]);
    }
    for mark in 0..LOSS_MARKS.partition_point(|&mark| mark <= outlook.loss) {
        facts.add(&LOSS, [mark]);
    }
}

/// `lift` is added to every height, and so is the garbage that waits.
#[inline(always)]
pub fn add_board(facts: &mut Facts, position: &Position, lift: i32) -> Fits {
    let (board, lift) = (position.board(), lift + position.waiting_garbage() as i32);
    let top = board.stack_height();
    let (mut heights, mut filled) = (0, 0);
    let (mut above, mut covered, mut roofs, mut lacking) = (0, 0, 0, 0);
    for y in (0..top).rev() {
        let row = board.row(y) & FULL;
        let (holes, open) = (covered & !row, !covered & !row & FULL);
        let (roofed, gaps) = (holes & above, open.count_ones() as usize);
        if (top - y) as usize > DEEPEST {
            // It only adds to the heights.
        } else if holes == 0 {
            facts.add(&OPEN_ROW, [gaps.wrapping_sub(1), runs(open).wrapping_sub(1)]);
        } else {
            let x = if roofed != 0 { roofed } else { holes }.trailing_zeros() as usize;
            let (cover, others) = (count_at(filled, x) - 1, holes.count_ones() as usize - 1);
            facts.add(&CLOSED_ROW, [cover, roofs, usize::from(roofed != 0), others, gaps]);
            if roofed != 0 && roofs == 0 {
                facts.add(&ROOF, [x, cover]);
                facts.add(&BURIED, [lacking / 3, (top - y - 2) as usize]);
            }
            let left = (open << 1 << (31 - x)).leading_ones() as usize;
            let right = (open >> (x + 1)).trailing_ones() as usize;
            if roofed != 0 && left + right > 0 && roofs < 3 {
                let is_deep = y > 0 && !board.is_filled(x as i32, y - 1);
                facts.add(&TUCK, [left, right, is_deep.into(), others]);
            }
            roofs += usize::from(roofed != 0);
        }
        (above, covered, lacking) = (row, covered | row, lacking + gaps);
        heights += ONES[covered as usize];
        filled += ONES[row as usize];
    }

    let heights: [usize; WIDTH as usize] = std::array::from_fn(|x| count_at(heights, x));
    let raised = |height: usize| (height as i32 + lift).max(0) as usize;
    let mut lowest = 0;
    for (x, &height) in heights.iter().enumerate() {
        facts.add(&HEIGHT, [x, raised(height)]);
        let side = |x: usize| heights.get(x).copied().unwrap_or(usize::MAX);
        if let Some(depth) = side(x.wrapping_sub(1)).min(side(x + 1)).checked_sub(height + 3) {
            facts.add(&WELL, [x, depth]);
        }
        lowest = if height <= heights[lowest] { x } else { lowest };
    }
    for x in 0..heights.len() - 2 {
        let step = |to: usize| (heights[to] + 3).saturating_sub(heights[x + 1]);
        facts.add(&STEPS, [x, step(x), step(x + 2)]);
    }
    let ready = (heights[lowest] as i32..top).take_while(|&y| board.row(y) == FULL ^ 1 << lowest);
    facts.add(&READY, [lowest, ready.count()]);
    facts.add(&PEAK, [raised(top as usize)]);
    let fits = count_fits(&heights, lowest);
    fits.iter().enumerate().for_each(|(piece, &count)| facts.add(&FITS, [piece, count]));
    fits
}

/// A piece in the lowest column would spoil the well, so those places are left out.
#[inline(always)]
fn count_fits(heights: &[usize; WIDTH as usize], lowest: usize) -> Fits {
    // The columns after which the stack steps by each amount, from down 3 or more to up 3 or more.
    let mut steps = [0u32; 7];
    for x in 0..heights.len() - 1 {
        steps[(heights[x + 1] + 3).saturating_sub(heights[x]).min(6)] |= 1 << x;
    }
    let [_, down_2, down, flat, up, up_2, _] =
        steps.map(|columns| columns & !(0b11 << lowest >> 1));
    let then = |first: u32, second: u32| first & second >> 1;
    let wide = then(flat, flat);
    let i = [then(flat, wide), 0, 0, 0];
    let j = [wide, flat, then(flat, down), up_2];
    let l = [wide, flat, then(up, flat), down_2];
    let o = [flat, 0, 0, 0];
    let s = [then(flat, up), down, 0, 0];
    let t = [wide, then(down, up), up, down];
    let z = [then(down, flat), up, 0, 0];
    let count = |places: [u32; 4]| places.map(u32::count_ones).iter().sum::<u32>() as usize;
    [i, j, l, o, s, t, z].map(|places| count(places).min(MANY_FITS))
}
