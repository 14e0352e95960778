//! Self-play that makes lessons for the network.
//!
//! A lesson has a few rival positions from one search, each with what a new search from it finds. All get
//! the same next pieces and the same garbage, so their differences show with little noise. The rivals are
//! those that the network liked, which is where its mistakes would mislead a search.

use std::sync::Arc;

use fastrand::Rng;
use tetris_core::{Board, Piece, Position, Rules};

use super::learning::{Example, estimate};
use crate::bot::features::{Facts, VISIBLE_HEIGHT};
use crate::bot::judge::{DISCOUNT, Judge, rows_sent};
use crate::bot::line::Line;
use crate::bot::network::{Estimate, Network};
use crate::bot::node::Node;
use crate::bot::search::Search;

const RIVALS: usize = 4;
/// The piece in play and five previews.
const KNOWN: usize = 6;
const LOST: Estimate = Estimate { attack: 0.0, risk: 1.0 };

/// Some rivals, and the same in mirror image.
pub(super) type Lesson = [Vec<Example>; 2];

/// What all tables share for one round.
pub(super) struct SelfPlay<'a> {
    pub(super) rules: &'a Rules,
    pub(super) network: Arc<Network>,
    pub(super) loss: f32,
    pub(super) width: usize,
}

/// Two players who send each other garbage.
pub(super) struct Table {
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

impl Table {
    pub(super) fn new(seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), players: Default::default(), sent: Vec::new() }
    }

    /// One player searches from each of its rivals, and goes on from the best. A player who has lost
    /// starts again.
    pub(super) fn next_lesson(&mut self, self_play: &SelfPlay<'_>) -> Lesson {
        self.players.swap(0, 1);
        let mut rivals = std::mem::take(&mut self.players[0]);
        if rivals.is_empty() || self.random.u32(..100) == 0 {
            rivals = vec![opening(self_play.rules, &mut self.random)];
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
            rival.earned + found.estimate.attack - self_play.loss * found.estimate.risk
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

        let judge = Judge::Learned(Arc::clone(&self.network), self.loss);
        let mut search = Search::judged_by(judge, self.rules, &root);
        let depth = KNOWN - usize::from(root.hold().is_none());
        // Half of the rivals come from the ends of lines, since those decide a search.
        let rivals_depth = if picks.bool() { depth } else { picks.usize(1..depth) };
        let mut lines = Vec::new();
        for length in 0..=depth {
            if length == rivals_depth {
                lines = pick_lines(search.clone(), length, &mut picks);
            }
            _ = length < depth && (0..self.width).all(|_| search.expand(length));
        }

        let (estimate, sent) = self.follow(root, search.take_best(depth).map(|(line, _)| line));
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
        let end = estimate(&self.network, &facts_of(self.rules, &node, false));
        (Estimate { attack: line.earned + weight * end.attack, risk: weight * end.risk }, sent)
    }
}

/// The best waiting line of this length, and others from ever further down.
fn pick_lines(mut search: Search, length: usize, random: &mut Rng) -> Vec<(Line, Node)> {
    let gaps: [usize; RIVALS] = [0, random.usize(..3), random.usize(..10), random.usize(..40)];
    let mut lines = std::iter::from_fn(|| search.take_best(length));
    gaps.into_iter().map_while(|gap| lines.nth(gap)).collect()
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

fn opening(rules: &Rules, random: &mut Rng) -> Rival {
    let board = Board::new(rules.width(), rules.height()).ok();
    let position = board.and_then(|board| Position::new(rules, &board));
    let mut real = position.expect("the board is the rules' own").with_bag(&Piece::ALL);
    real.supply(rules, Piece::ALL[random.usize(..7)]);
    Rival { seen: Node::new(real), real, earned: 0.0 }
}

/// Draws from the bag until the previews are full.
fn deal(rules: &Rules, position: &mut Position, random: &mut Rng) {
    while position.next_pieces().len() + 1 < KNOWN && position.check_game_over().is_none() {
        let piece = Piece::ALL[random.usize(..7)];
        if position.left_in_bag(piece) != Some(0) {
            position.supply(rules, piece);
        }
    }
}

/// A position's mirror image plays almost alike, so it serves as a second example.
fn facts_of(rules: &Rules, node: &Node, is_mirrored: bool) -> Facts {
    let (position, mut facts) = (&node.position, Facts::NONE);
    let mut board = *position.board();
    if is_mirrored {
        for (x, y) in
            (0..board.stack_height()).flat_map(|y| (0..rules.width()).map(move |x| (x, y)))
        {
            board.set(x, y, position.board().is_filled(rules.width() - 1 - x, y));
        }
    }
    facts.add_pieces(position, |piece| match (is_mirrored, piece) {
        (true, Piece::J) => Piece::L,
        (true, Piece::L) => Piece::J,
        (true, Piece::S) => Piece::Z,
        (true, Piece::Z) => Piece::S,
        _ => piece,
    });
    facts.add_stack(&board, position, node.unseen_rows, VISIBLE_HEIGHT - rules.visible_height());
    facts
}
