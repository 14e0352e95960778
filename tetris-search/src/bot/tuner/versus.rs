//! Lessons for versus, from two players who send each other garbage.

use std::sync::Arc;

use fastrand::Rng;
use tetris_core::{Position, Rules};

use super::learning::{Example, Lesson, Table, estimate};
use super::rivals::{deal, first_position, mirrored, search_for_rivals};
use crate::bot::facts::{Facts, VISIBLE_HEIGHT};
use crate::bot::judge::{DISCOUNT, Judge, rows_sent};
use crate::bot::line::Line;
use crate::bot::network::{Estimate, Network};
use crate::bot::node::Node;

const LOST: Estimate = Estimate { gain: 0.0, risk: 1.0 };

/// What the searches of one lesson share.
struct SelfPlay<'a> {
    rules: &'a Rules,
    network: &'a Arc<Network>,
    loss: f32,
    width: usize,
}

pub(super) struct VersusTable {
    rules: Rules,
    loss: f32,
    width: usize,
    random: Rng,
    players: [Vec<Rival>; 2],
    /// The batches that the player who went last has sent.
    sent: Vec<u32>,
}

/// A position as a search saw it, and as it really is once its garbage has holes.
#[derive(Clone)]
struct Rival {
    seen: Node,
    real: Position,
    /// What its line earned on the way, weighed against the position's own value.
    earned: f32,
}

/// What a search from a rival found.
struct SearchResult {
    estimate: Estimate,
    sent: Vec<u32>,
    rivals: Vec<Rival>,
}

impl VersusTable {
    pub(super) fn new(rules: Rules, loss: f32, width: usize, random: Rng) -> Self {
        Self { rules, loss, width, random, players: Default::default(), sent: Vec::new() }
    }
}

impl Table for VersusTable {
    /// One player searches from each of its rivals, and goes on from the best. A player who has lost
    /// starts again.
    fn next_lesson(&mut self, network: &Arc<Network>) -> Lesson {
        let self_play =
            SelfPlay { rules: &self.rules, network, loss: self.loss, width: self.width };
        self.players.swap(0, 1);
        let mut rivals = std::mem::take(&mut self.players[0]);
        if rivals.is_empty() || self.random.u32(..100) == 0 {
            let real = first_position(&self.rules, &mut self.random);
            rivals = vec![Rival { seen: Node::new(real), real, earned: 0.0 }];
        }
        let random = self.random.fork();
        let results: Vec<_> = rivals
            .iter()
            .map(|rival| self_play.search(rival.real, &self.sent, random.clone()))
            .collect();
        let lesson = [false, true].map(|is_mirrored| {
            let example = |(rival, found): (&Rival, &SearchResult)| Example {
                facts: facts_of(self_play.rules, &rival.seen, is_mirrored),
                found: found.estimate,
            };
            rivals.iter().zip(&results).map(example).collect()
        });

        let worth = |(rival, found): &(&Rival, SearchResult)| {
            rival.earned + found.estimate.worth(self_play.loss)
        };
        if let Some((_, best)) =
            rivals.iter().zip(results).max_by(|a, b| worth(a).total_cmp(&worth(b)))
        {
            (self.players[0], self.sent) = (best.rivals, best.sent);
        }
        lesson
    }
}

impl SelfPlay<'_> {
    /// The garbage of all the pieces that a search looks through comes at its start, since a search
    /// knows of no other.
    fn search(&self, position: Position, incoming: &[u32], mut random: Rng) -> SearchResult {
        let batches: Vec<_> =
            [position.waiting_garbage()].iter().chain(incoming).copied().collect();
        let mut root = position.with_waiting_garbage(batches.iter().sum());
        let (holes, mut picks) = (random.fork(), random.fork());
        deal(self.rules, &mut root, &mut random);
        if root.check_game_over().is_some() {
            return SearchResult { estimate: LOST, sent: Vec::new(), rivals: Vec::new() };
        }

        let judge = Judge::Versus(Arc::clone(self.network), self.loss);
        let (best, lines) =
            search_for_rivals(judge, self.rules, Node::new(root), self.width, &mut picks);
        let (estimate, sent) = self.follow(root, best);
        let rival = |(line, seen): (Line, Node)| {
            let real = play_for_real(self.rules, root, &line, &batches, holes.clone());
            Rival { seen, real, earned: line.earned }
        };
        let is_alive = |rival: &Rival| rival.real.check_game_over().is_none();
        SearchResult {
            estimate,
            sent,
            rivals: lines.into_iter().map(rival).filter(is_alive).collect(),
        }
    }

    /// The estimate of a search's best line, and the batches that it sends. With no line the game is lost.
    fn follow(&self, root: Position, line: Option<Line>) -> (Estimate, Vec<u32>) {
        let Some(line) = line else { return (LOST, Vec::new()) };
        let (mut node, mut sent, mut weight) = (Node::new(root), Vec::new(), 1.0);
        for placement in line.moves(self.rules) {
            let before = node.position;
            sent.push(rows_sent(&before, &node.play(self.rules, placement)));
            weight *= DISCOUNT;
        }
        let end = estimate(self.network, &facts_of(self.rules, &node, false));
        (Estimate { gain: line.earned + weight * end.gain, risk: weight * end.risk }, sent)
    }
}

/// Plays a line while the waiting batches rise, each with a hole of its own.
fn play_for_real(
    rules: &Rules,
    mut position: Position,
    line: &Line,
    batches: &[u32],
    mut holes: Rng,
) -> Position {
    let row_holes: Vec<_> = batches
        .iter()
        .rev()
        .flat_map(|&rows| std::iter::repeat_n(holes.i32(0..rules.width()), rows as usize))
        .collect();
    for placement in line.moves(rules) {
        // The oldest row is the last, so those that have gone are off the end.
        position.play_with_garbage(rules, placement, |now| {
            row_holes[now.waiting_garbage() as usize - 1]
        });
    }
    position
}

fn facts_of(rules: &Rules, node: &Node, is_mirrored: bool) -> Facts {
    let (position, mut facts) = (&node.position, Facts::NONE);
    let (board, name) = mirrored(position.board(), is_mirrored);
    facts.add_pieces(position, name);
    facts.add_stack(&board, position, node.unseen_rows, VISIBLE_HEIGHT - rules.visible_height());
    facts
}
