//! Lessons for digging: short digs under `guideline`, so that their ends come up too.

use std::sync::Arc;

use fastrand::Rng;
use tetris_core::Rules;

use super::learning::{Example, Lesson, Table};
use super::rivals::{deal, first_position, mirrored, search_for_rivals};
use crate::bot::facts::{FULL, Facts, WIDTH};
use crate::bot::judge::{Judge, digging};
use crate::bot::line::Line;
use crate::bot::network::{Estimate, Network};
use crate::bot::node::Node;

const ROWS_ON_BOARD: u16 = 10;
/// A dig is given up with this many rows on its garbage. That is worth as much as never digging again.
const HOPELESS: i32 = 9;
const BURIED: f32 = -1.0 / (1.0 - digging::DISCOUNT);

pub(super) struct DiggingTable {
    rules: Rules,
    width: usize,
    random: Rng,
    rivals: Vec<(Line, Node)>,
}

impl DiggingTable {
    pub(super) fn new(width: usize, random: Rng) -> Self {
        Self { rules: Rules::guideline(), width, random, rivals: Vec::new() }
    }

    /// What a search from a position finds once its garbage is topped up, and the search's rivals.
    fn search(
        &self,
        network: &Arc<Network>,
        mut root: Node,
        mut random: Rng,
    ) -> (f32, Vec<(Line, Node)>) {
        let (mut holes, mut picks) = (random.fork(), random.fork());
        let rows = root.lines_left.min(ROWS_ON_BOARD) as u8;
        for _ in root.garbage_rows.unwrap_or(0)..rows {
            let above = (!root.position.board().row(0) & FULL).trailing_zeros() as i32;
            root.position = root.position.with_waiting_garbage(1);
            root.position.raise_garbage(&self.rules, (above + holes.i32(1..WIDTH)) % WIDTH);
        }
        root.garbage_rows = Some(rows);
        deal(&self.rules, &mut root.position, &mut random);
        if root.position.board().stack_height() >= i32::from(rows) + HOPELESS {
            return (BURIED, Vec::new());
        }
        let judge = Judge::Digging(Arc::clone(network));
        let (best, rivals) = search_for_rivals(judge, &self.rules, root, self.width, &mut picks);
        (best.map_or(BURIED, |line| line.score), rivals)
    }
}

impl Table for DiggingTable {
    fn next_lesson(&mut self, network: &Arc<Network>) -> Lesson {
        let mut rivals = std::mem::take(&mut self.rivals);
        while rivals.is_empty() {
            let start = Node::new(first_position(&self.rules, &mut self.random));
            let (start, random) =
                (Node { lines_left: self.random.u16(10..70), ..start }, self.random.fork());
            rivals = self.search(network, start, random).1;
        }
        let random = self.random.fork();
        let results: Vec<_> =
            rivals.iter().map(|&(_, node)| self.search(network, node, random.clone())).collect();
        let lesson = [false, true].map(|is_mirrored| {
            let example = |((_, node), &(gain, _)): (&(Line, Node), &(f32, _))| {
                let ((board, name), mut facts) =
                    (mirrored(node.position.board(), is_mirrored), Facts::NONE);
                digging::add_pieces(&mut facts, &node.position, name);
                digging::add_board(&mut facts, &board, node);
                Example { facts, found: Estimate { gain, risk: 0.0 } }
            };
            rivals.iter().zip(&results).map(example).collect()
        });
        // Going on from the best result would use luck that a player cannot know, so it is the first.
        self.rivals = results.into_iter().next().map_or(Vec::new(), |(_, rivals)| rivals);
        lesson
    }
}
