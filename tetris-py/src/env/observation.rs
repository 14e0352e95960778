//! What an agent is shown.

use tetris_core::{Game, Rules};

use super::drops::{Drops, Legal};
use crate::features;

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
}

impl Observation {
    pub fn new(view: View, rules: &Rules) -> Self {
        let rows = rules.height().min(rules.visible_height() + HIDDEN_ROWS) as usize;
        Self { view, rows, width: rules.width() as usize, pieces: 2 + rules.previews() }
    }

    /// The highest value of each byte.
    pub fn highest(&self, rules: &Rules) -> Vec<u8> {
        let (height, width) = (rules.height() as u8, self.width as u8);
        let mut highest = match self.view {
            View::Cells => vec![2; self.rows * self.width],
            View::Heights => [vec![height; self.width], vec![u8::MAX, width, height, 3]].concat(),
            View::Afterstates => return Vec::new(),
        };
        highest.extend(vec![1; 7 * self.pieces]);
        highest.extend::<[u8; COUNTERS]>([1, 1, HIGHEST_COUNT, HIGHEST_COUNT]);
        highest
    }

    /// `bytes` must be zero.
    #[inline]
    pub fn write(&self, game: &Game, bytes: &mut [u8]) {
        let first_piece = bytes.len() - COUNTERS - 7 * self.pieces;
        match self.view {
            View::Cells => self.write_cells(game, bytes),
            _ => write_heights(game, bytes),
        }
        let (pieces, counters) = bytes[first_piece..].as_chunks_mut::<7>();
        if let Some(active) = game.active() {
            pieces[0][active.piece().index()] = 1;
        }
        if let Some(held) = game.hold() {
            pieces[1][held.index()] = 1;
        }
        for (row, next) in pieces[2..].iter_mut().zip(game.next_pieces()) {
            row[next.piece().index()] = 1;
        }
        let capped = |count: u32| count.min(HIGHEST_COUNT.into()) as u8;
        counters.copy_from_slice(&[
            game.can_hold().into(),
            game.back_to_back().into(),
            capped(game.combo()),
            capped(game.waiting_garbage()),
        ]);
    }

    /// Each row is written as 16 bytes at once. Those beyond its width are zero, and fall on the next row
    /// or on the pieces, which are written afterwards.
    #[inline]
    fn write_cells(&self, game: &Game, bytes: &mut [u8]) {
        let board = game.board();
        for y in 0..self.rows.min(board.stack_height() as usize) {
            let [low, high] =
                (board.row(y as i32) as u16).to_le_bytes().map(|byte| BITS[usize::from(byte)]);
            bytes[y * self.width..][..16].copy_from_slice([low, high].as_flattened());
        }
        for (x, y) in game.active().into_iter().flat_map(|active| active.cells()) {
            if (y as usize) < self.rows {
                bytes[y as usize * self.width + x as usize] = 2;
            }
        }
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
pub fn write_afterstates(drops: &Drops, game: &Game, floats: &mut [f32]) {
    let (rules, position, rows) = (game.rules(), game.position(), floats.as_chunks_mut().0);
    drops.each(game, &position, |action, placement| {
        rows[action] = features::play(rules, &mut position.clone(), placement);
    });
}

/// For each byte, its eight bits as bytes.
static BITS: [[u8; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as u8;
        index += 1;
    }
    table
};

#[inline]
pub fn write_mask(legal: Legal, mask: &mut [i8]) {
    let (bytes, (eights, rest)) = (legal.to_le_bytes(), mask.as_chunks_mut::<8>());
    let bits = |index: usize| BITS[usize::from(bytes[index % 16])].map(|bit| bit as i8);
    eights.iter_mut().enumerate().for_each(|(index, eight)| *eight = bits(index));
    rest.iter_mut().zip(bits(eights.len())).for_each(|(slot, bit)| *slot = bit);
}
