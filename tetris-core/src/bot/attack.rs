//! The evaluation that plays to send garbage.

use super::evaluation::Evaluation;
use super::survival::Survival;
use crate::{Board, Lock, Piece, Position, Rules, Spin};

/// Stacks flat beside one well, builds T-slots if spins count, and saves its clears for those that attack. As the
/// stack and the waiting garbage near the top, it clears what it can. Under rules in which no clear attacks,
/// there is nothing to build for, and it is [`Survival`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attack {}

const ATTACK: i32 = 130;
/// For each row of an easy clear: it spends cells that could have attacked.
const BURNT_ROW: i32 = -110;
const BACK_TO_BACK: i32 = 110;
const WASTED_T: i32 = -70;
const HOLE: i32 = -260;
const ROW_WITH_HOLES: i32 = -200;
const CELL_OVER_HOLE: i32 = -22;
const STEP: i32 = -16;
const STEP_SQUARED: i32 = -5;
const ROW_TRANSITION: i32 = -14;
/// For each row, up to four, that is full but for the well.
const READY_ROW: i32 = 45;
/// For a T-slot that would clear 0, 1 or 2 rows.
const T_SLOT: [i32; 3] = [0, 110, 330];
const HEIGHT: i32 = -10;
/// Times the square of the rows above half of the visible height.
const DANGER: i32 = -28;

impl Evaluation for Attack {
    fn reward(&self, rules: &Rules, before: &Position, lock: &Lock) -> i32 {
        if !rules.has_attack() {
            return Survival {}.reward(rules, before, lock);
        }
        let spun = lock.spin() != Spin::None && lock.lines() > 0;
        let burnt = if spun || lock.lines() == 4 { 0 } else { lock.lines() as i32 };
        ATTACK * lock.attack() as i32
            + BURNT_ROW * burnt
            + WASTED_T * i32::from(lock.piece() == Piece::T && !spun && rules.may_spin(Piece::T))
    }

    fn value(&self, rules: &Rules, position: &Position) -> i32 {
        if !rules.has_attack() {
            return Survival {}.value(rules, position);
        }
        let board = position.board();
        let height = board.stack_height() + position.waiting_garbage().min(48) as i32;
        let danger = (height - rules.visible_height() / 2).max(0);
        let heights = column_heights(board);
        // A T-slot's overhang is no fault, so judge the board as the spin would leave it.
        let shape = match spin_t(board, &heights).filter(|_| rules.may_spin(Piece::T)) {
            Some((after, lines)) => T_SLOT[lines] + shape(&after, &column_heights(&after)),
            None => shape(board, &heights),
        };
        shape
            + HEIGHT * height
            + DANGER * danger * danger
            + BACK_TO_BACK * i32::from(position.back_to_back())
    }
}

type Heights = [i32; 16];

fn column_heights(board: &Board) -> Heights {
    let mut heights = [0; 16];
    heights.iter_mut().zip(board.column_heights()).for_each(|(slot, height)| *slot = height);
    heights
}

/// Finds an open slot for a downward T under an overhang, and returns the board with the T in it
/// and how many rows that destroys, if any.
fn spin_t(board: &Board, heights: &Heights) -> Option<(Board, usize)> {
    (1..board.width() - 1).find_map(|x| {
        let y = heights[x as usize];
        let three = |y: i32| board.row(y) >> (x - 1) & 0b111;
        let open_side = match (three(y), three(y + 1), three(y + 2)) {
            (0b101, 0, 0b001) => x + 1,
            (0b101, 0, 0b100) => x - 1,
            _ => return None,
        };
        let mut after = *board;
        for (x, y) in [(x, y), (x - 1, y + 1), (x, y + 1), (x + 1, y + 1)] {
            after.set(x, y, true);
        }
        // Rules that keep full rows may have left others on the board.
        let full = after.destroy_lines();
        let lines = (y..=y + 1).filter(|&y| full.contains(y)).count();
        (lines > 0 && heights[open_side as usize] == y + 1).then_some((after, lines))
    })
}

/// How clean and flat the stack is, apart from its lowest column, which is the well.
fn shape(board: &Board, heights: &Heights) -> i32 {
    let heights = &heights[..board.width() as usize];
    let full = (1 << board.width()) - 1;
    let well = (0..heights.len()).min_by_key(|&x| heights[x]).unwrap_or(0);
    let ready = (heights[well]..).take(4).take_while(|&y| board.row(y) == full ^ 1 << well).count();
    let mut value = READY_ROW * ready as i32;

    let mut beside_well =
        heights.iter().enumerate().filter(|&(x, _)| x != well).map(|(_, &height)| height);
    let mut previous = beside_well.next().unwrap_or(0);
    for height in beside_well {
        let step = (height - previous).abs();
        value += STEP * step + STEP_SQUARED * step * step;
        previous = height;
    }

    let mut covered = 0;
    for y in (0..board.stack_height()).rev() {
        let row = board.row(y);
        let walled = row << 1 | 1 | 2 << board.width();
        value +=
            ROW_TRANSITION * (((walled ^ walled >> 1) & (full << 1 | 1)).count_ones() as i32 - 2);
        let mut holes = covered & !row;
        value += ROW_WITH_HOLES * i32::from(holes != 0);
        while holes != 0 {
            value +=
                HOLE + CELL_OVER_HOLE * (heights[holes.trailing_zeros() as usize] - y - 1).min(5);
            holes &= holes - 1;
        }
        covered |= row;
    }
    value
}
