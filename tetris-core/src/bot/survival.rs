//! The evaluation that plays to last.

use super::evaluation::Evaluation;
use crate::{Lock, Position, Rules};

/// Dellacherie's six features and Thiery and Scherrer's two more, with the weights of the latter's
/// BCTS controller (*Building Controllers for Tetris*, 2009), in hundredths.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survival {}

const LANDING_HEIGHT: i32 = -1263;
const ERODED_CELLS: i32 = 660;
const ROW_TRANSITIONS: i32 = -922;
const COLUMN_TRANSITIONS: i32 = -1977;
const HOLES: i32 = -1308;
const WELL_DEPTHS: i32 = -1049;
const HOLE_DEPTH: i32 = -161;
const ROWS_WITH_HOLES: i32 = -2404;

impl Evaluation for Survival {
    fn reward(&self, _rules: &Rules, _before: &Position, lock: &Lock) -> i32 {
        let cells = lock.cells();
        let eroded = match lock.lines() {
            0 => 0,
            lines => {
                lines as usize * cells.into_iter().filter(|&(_, y)| lock.rows().contains(y)).count()
            }
        };
        LANDING_HEIGHT * (2 * cells.bottom() + cells.height() - 1) / 2
            + ERODED_CELLS * eroded as i32
    }

    fn value(&self, _rules: &Rules, position: &Position) -> i32 {
        let board = position.board();
        let (width, top) = (board.width(), board.stack_height());
        let full = (1 << width) - 1;
        let count = |bits: u32| bits.count_ones() as i32;

        // Each empty row above the stack has a transition at each wall.
        let mut value = ROW_TRANSITIONS * 2 * (board.height() - top);
        let (mut above, mut covered) = (0, 0);
        for y in (0..top).rev() {
            let row = board.row(y);
            let walled = row << 1 | 1 | 2 << width;
            value += ROW_TRANSITIONS * count((walled ^ walled >> 1) & (full << 1 | 1));
            value += COLUMN_TRANSITIONS * count(row ^ above);
            if covered & !row != 0 {
                value += HOLES * count(covered & !row) + ROWS_WITH_HOLES;
            }
            // A cell between two filled ones counts itself and the empty cells straight below it.
            let mut wells = walled & walled >> 2 & !row & full;
            for below in (-1..y).rev() {
                if wells == 0 {
                    break;
                }
                value += WELL_DEPTHS * count(wells);
                wells &= !board.row(below);
            }
            (above, covered) = (row, covered | row);
        }
        value += COLUMN_TRANSITIONS * count(above ^ full);

        let mut empty_below = 0;
        for row in (0..top).map(|y| board.row(y)) {
            if row & empty_below != 0 {
                value += HOLE_DEPTH * count(row & empty_below);
            }
            empty_below |= !row;
        }
        value
    }
}
