//! The judge for a sprint, in pieces. Any clean stack will do, flat or beside a well, as long as all of its
//! cells are used by the last row.

use tetris_core::{Lock, Position};

use crate::bot::node::Node;

/// What topping out costs.
pub const LOSS: f32 = 100.0;

/// For covering an empty cell, even if that is soon mended: it takes a player time.
const COVERING: f32 = 1.0;
const ROW_WITH_HOLES: f32 = 1.2;
const HOLE: f32 = 0.5;
/// For each row that must be cleared to open the holes.
const COVERING_ROW: f32 = 0.25;
/// For each step between neighbours, and for each row of it beyond two.
const STEP: f32 = 0.06;
const CLIFF: f32 = 0.15;
const HEIGHT: f32 = 0.03;
/// Times the square of the rows above half of the visible height.
const DANGER: f32 = 0.1;

pub fn reward(before: &Position, lock: &Lock) -> f32 {
    let covers = |(x, y): (i32, i32)| {
        let is_empty_below =
            y > 0 && !before.board().is_filled(x, y - 1) && !lock.cells().contains(x, y - 1);
        is_empty_below && !lock.rows().contains(y)
    };
    if lock.cells().into_iter().any(covers) { -COVERING } else { 0.0 }
}

pub fn value(node: &Node, visible_height: i32) -> f32 {
    let board = node.position.board();
    let (mut cost, mut covered, mut blocked) = (0.0, 0, 0);
    for y in (0..board.stack_height()).rev() {
        let (row, holes) = (board.row(y), covered & !board.row(y));
        if holes != 0 {
            cost += ROW_WITH_HOLES + HOLE * holes.count_ones() as f32;
        }
        // Cells above the last row are wasted, and four make a piece.
        if y >= node.lines_left.into() {
            cost += row.count_ones() as f32 / 4.0;
        }
        covered |= row;
    }
    for row in (0..board.stack_height()).map(|y| board.row(y)) {
        cost += if row & blocked != 0 { COVERING_ROW } else { 0.0 };
        blocked |= !row;
    }

    let well = board.column_heights().enumerate().min_by_key(|&(_, height)| height).map(|(x, _)| x);
    let mut beside_well = board.column_heights().enumerate().filter(|&(x, _)| Some(x) != well);
    let mut last = beside_well.next().map_or(0, |(_, height)| height);
    for (_, height) in beside_well {
        let step = (height - last).abs();
        cost += STEP * step as f32 + CLIFF * (step - 2).max(0) as f32;
        last = height;
    }
    let height = board.stack_height() + node.position.waiting_garbage() as i32;
    -cost - HEIGHT * height as f32 - DANGER * (height - visible_height / 2).max(0).pow(2) as f32
}
