//! What an agent is shown.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, u8x64};
use tetris_core::{Board, Game, Piece, Rules};

use super::drops::{Choices, Drops, Legal};
use crate::features;
use crate::lookahead::Lookahead;

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    /// The cells, and then the pieces and counters.
    Cells,
    /// The columns' heights, the holes and the place of the piece in play, and then the same.
    Heights,
    /// The features of each action. They are floats, and the others bytes.
    Afterstates,
}

impl View {
    /// The Python side cuts `dict` from the same bytes as `flat`.
    pub const NAMES: [(&str, Self); 4] = [
        ("flat", Self::Cells),
        ("dict", Self::Cells),
        ("heights", Self::Heights),
        ("afterstates", Self::Afterstates),
    ];
}

/// Pieces enter and turn in the first hidden rows, so this many are shown.
const HIDDEN_ROWS: i32 = 4;
/// Whether hold can be used, back-to-back, the combo and the waiting garbage.
const COUNTERS: usize = 4;
/// The counts stop here, which keeps them near the scale of the rest.
const HIGHEST_COUNT: u8 = 20;

pub struct Observation {
    pub view: View,
    pub rows: usize,
    width: usize,
    /// The piece in play, the one in hold, and the previews.
    pieces: usize,
    /// The highest value of each byte.
    pub highest: Vec<u8>,
}

impl Observation {
    /// It has room for `previews`, which is the most that any stage shows.
    pub fn new(view: View, rules: &Rules, previews: usize) -> Self {
        let rows = rules.height().min(rules.visible_height() + HIDDEN_ROWS) as usize;
        let (width, height, pieces) = (rules.width() as usize, rules.height() as u8, 2 + previews);
        let rest = [vec![1; 7 * pieces], vec![1, 1, HIGHEST_COUNT, HIGHEST_COUNT]].concat();
        let highest = match view {
            View::Cells => [vec![2; rows * width], rest].concat(),
            View::Heights => {
                [vec![height; width], vec![u8::MAX, width as u8, height, 3], rest].concat()
            }
            View::Afterstates => Vec::new(),
        };
        Self { view, rows, width, pieces, highest }
    }

    #[inline]
    pub fn update(&self, game: &Game, background: &mut Background) {
        match (self.view, self.width, self.rows) {
            // The usual size gets its own copy of the code, which has no loop.
            (View::Cells, 10, 24) => background.start_with(game.board(), 10, 24),
            (View::Cells, width, rows) => background.start_with(game.board(), width, rows),
            _ => background.bits.fill(0),
        }
        let bit = |piece: Option<Piece>| piece.map_or(0, |piece| 1 << piece.index());
        let first = self.highest.len().saturating_sub(COUNTERS + 7 * self.pieces);
        background
            .add(first, bit(game.active().map(|active| active.piece())) | bit(game.hold()) << 7);
        let previews = game
            .next_pieces()
            .enumerate()
            .map(|(place, next)| bit(Some(next.piece())) << (7 * place));
        background.add(first + 2 * 7, previews.sum());

        let capped = |count: u32| count.min(HIGHEST_COUNT.into()) as u8;
        background.counters = [
            game.can_hold().into(),
            game.back_to_back().into(),
            capped(game.combo()),
            capped(game.waiting_garbage()),
        ];
    }

    /// Writes an observation that is made of bytes.
    #[inline(always)]
    pub fn write(&self, simd: impl Simd, game: &Game, background: &Background, bytes: &mut [u8]) {
        background.write(simd, bytes);
        if self.view == View::Heights {
            return write_heights(game, bytes);
        }
        let (Some(active), shown) = (game.active(), &mut bytes[..self.rows * self.width]) else {
            return;
        };
        for (x, y) in active.cells() {
            if let Some(cell) = shown.get_mut(y as usize * self.width + x as usize) {
                *cell = 2;
            }
        }
    }
}

/// The part of an observation that stays the same while a piece moves. It is small, so that a thousand of
/// them stay in the cache, and in this order its counters lie beside the bits that are in use.
#[derive(Default)]
#[repr(C)]
pub struct Background {
    counters: [u8; COUNTERS],
    /// A bit for each byte. The largest board has 768 cells, and its pieces take 70 more.
    bits: [u64; 15],
}

impl Background {
    #[inline(always)]
    fn start_with(&mut self, board: &Board, width: usize, rows: usize) {
        self.bits.fill(0);
        // As many rows as fit in a word are added at once.
        let at_once = 64 / width;
        for first in (0..rows.div_ceil(at_once)).map(|group| group * at_once) {
            let row = |y: usize| u64::from(board.row((first + y) as i32)) << (y * width);
            self.add(first * width, (0..at_once.min(rows - first)).map(row).sum());
        }
    }

    #[inline(always)]
    fn add(&mut self, first: usize, bits: u64) {
        let spread = u128::from(bits) << (first % 64);
        self.bits[first / 64] |= spread as u64;
        self.bits[first / 64 + 1] |= (spread >> 64) as u64;
    }

    #[inline(always)]
    fn write(&self, simd: impl Simd, bytes: &mut [u8]) {
        let (one, zero) = (u8x64::splat(simd, 1), u8x64::splat(simd, 0));
        let spelt = |bits| simd.from_bitmask_mask8x64(bits).select(one, zero);
        let (length, (whole, rest)) = (bytes.len(), bytes.as_chunks_mut::<64>());
        whole.iter_mut().zip(self.bits).for_each(|(bytes, bits)| spelt(bits).store_slice(bytes));
        match length.checked_sub(64) {
            // The last 64 bytes overlap those before, which is quicker than writing only the rest.
            Some(first) => {
                let pair =
                    u128::from(self.bits[first / 64]) | u128::from(self.bits[first / 64 + 1]) << 64;
                spelt((pair >> (first % 64)) as u64).store_slice(&mut bytes[first..]);
            }
            None => rest.copy_from_slice(&spelt(self.bits[0]).as_slice()[..length]),
        }
        bytes[length - COUNTERS..].copy_from_slice(&self.counters);
    }
}

fn write_heights(game: &Game, bytes: &mut [u8]) {
    let board = game.board();
    let place = game.active().map_or([0; 3], |active| {
        [active.cells().left(), active.cells().bottom(), active.state() as i32]
    });
    let numbers = board.column_heights().chain([board.holes().min(255) as i32]).chain(place);
    bytes.iter_mut().zip(numbers).for_each(|(byte, number)| *byte = number as u8);
}

/// `floats` must be zero, and stays so for masked actions.
pub fn write_afterstates(drops: &Drops, game: &Game, choices: Choices, floats: &mut [f32]) {
    let (lookahead, rows) = (Lookahead::new(game), floats.as_chunks_mut().0);
    drops.each(game, &lookahead.position, |action, placement| {
        let after = lookahead.after(placement, |copy| drops.play(copy, choices, action, |_| {}));
        rows[action] = features::of(game.rules(), &after);
    });
}

#[inline(always)]
pub fn write_mask(simd: impl Simd, legal: Legal, mask: &mut [i8]) {
    let (one, zero) = (i8x64::splat(simd, 1), i8x64::splat(simd, 0));
    for (bytes, bits) in mask.chunks_mut(64).zip([legal as u64, (legal >> 64) as u64]) {
        let spelt = simd.from_bitmask_mask8x64(bits).select(one, zero);
        bytes.copy_from_slice(&spelt.as_slice()[..bytes.len()]);
    }
}
