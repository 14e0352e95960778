//! The judge for perfect clears, which asks the solver.
//!
//! A first move is worth the share of the possible queues that have a perfect clear after it. The solver is
//! told a whole queue, which the player learns only piece by piece. So a clear that needs the queue's last
//! piece, as a spare for hold, counts for less.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use tetris_core::bot::{Evaluation, Survival};
use tetris_core::{Piece, Placement, Position, Rules};

use crate::solve::Solver;

/// No clear that needs more pieces than this is tried for.
const MOST_PIECES: usize = 10;
/// The solver's work is in instructions. This much counts as a node.
const NODE: u64 = 2500;
/// The work of making a solver, for each of its pieces.
const SETUP: u64 = 60_000;
/// The solver gives up on the known pieces after this much work, and on a guessed queue after this much.
const MOST_WORK: u64 = 8_000_000;
const WORK_FOR_A_GUESS: u64 = 500_000;
/// How many guesses are made at one or two unknown pieces, and at more, which take longer to solve.
const NEAR_GUESSES: usize = 13;
const FAR_GUESSES: usize = 7;
/// How much less a clear counts if it needs the spare piece.
const SPARE: f32 = 0.15;

#[derive(Clone)]
pub(super) struct PerfectClears {
    root: Position,
    /// The heights that are yet to be tried, lowest first.
    heights: VecDeque<i32>,
    attempt: Option<Attempt>,
    /// Every first move, tidiest first.
    moves: Vec<Placement>,
    /// The best so far, with its chance.
    best: Option<(Placement, f32)>,
}

/// The search for a clear of one height.
#[derive(Clone)]
struct Attempt {
    height: i32,
    solver: Solver,
    untried: VecDeque<Placement>,
    /// Guesses at the pieces after the known ones, with their chances. The latest to fail is first.
    guesses: Vec<(Vec<Piece>, f32)>,
}

impl PerfectClears {
    pub(super) fn new(rules: &Rules, root: Position, mut moves: Vec<Placement>) -> Self {
        moves.sort_by_cached_key(|&placement| {
            let (mut after, tidy) = (root, Survival::default());
            let lock = after.play(rules, placement);
            -tidy.reward(rules, &root, &lock) - tidy.value(rules, &after)
        });
        let board = root.board();
        let filled: u32 = (0..board.stack_height()).map(|y| board.row(y).count_ones()).sum();
        let highest = (filled as i32 + 4 * MOST_PIECES as i32) / board.width();
        let heights = (board.stack_height().max(1)..=highest).collect();
        Self { root, heights, attempt: None, moves, best: None }
    }

    /// The best first move so far, and its chance of a perfect clear, unless none has any.
    pub(super) fn best(&self) -> Option<(Placement, f32)> {
        self.best
    }

    pub(super) fn is_finished(&self) -> bool {
        match (&self.attempt, self.best) {
            (Some(_), best) => best.is_some_and(|(_, chance)| chance == 1.0),
            // A taller clear is tried only if a lower one has no chance.
            (None, best) => best.is_some() || self.heights.is_empty(),
        }
    }

    /// Tries one more height or first move. Returns the nodes that it took.
    pub(super) fn step(&mut self, rules: &Rules) -> u64 {
        let mut work = NODE;
        match &mut self.attempt {
            None => {
                let height = self.heights.pop_front();
                self.attempt = height.and_then(|height| self.begin(rules, height, &mut work));
            }
            Some(attempt) => match attempt.untried.pop_front() {
                None => self.attempt = None,
                Some(placement) => {
                    let least = self.best.map_or(0.0, |(_, chance)| chance);
                    let chance = attempt.chance(rules, self.root, placement, least, &mut work);
                    self.best = chance.map(|chance| (placement, chance)).or(self.best);
                }
            },
        }
        work / NODE
    }

    /// There is no attempt at a height that the pieces cannot fill, or that the known ones show to be hopeless.
    fn begin(&self, rules: &Rules, height: i32, work: &mut u64) -> Option<Attempt> {
        let solver = Solver::new(rules, self.root.board(), height).ok()?;
        *work += SETUP * solver.pieces() as u64;
        let known = known_pieces(&self.root);
        let unknown = (solver.pieces() + usize::from(rules.hold())).saturating_sub(known.len());
        let fits = |placement: &Placement| placement.cells().into_iter().all(|(_, y)| y < height);
        let mut untried: VecDeque<_> = self.moves.iter().copied().filter(fits).collect();
        if known.len() >= solver.pieces() {
            let (solution, spent) = solver.first_within(&known, MOST_WORK);
            *work += spent;
            match solution.map(|solution| solution.moves()[0]) {
                Some(first) => {
                    untried.make_contiguous().sort_by_key(|one| (one.piece(), one.cells()) != first)
                }
                None if unknown == 0 => return None,
                None => {}
            }
        }
        Some(Attempt { height, solver, untried, guesses: guesses(rules, &self.root, unknown) })
    }
}

impl Attempt {
    /// The chance of a clear after a first move, if that is more than `least`.
    fn chance(
        &mut self,
        rules: &Rules,
        mut after: Position,
        placement: Placement,
        least: f32,
        work: &mut u64,
    ) -> Option<f32> {
        let lock = after.play(rules, placement);
        if lock.perfect_clear() {
            return Some(1.0);
        }
        let solver =
            self.solver.for_board(after.board(), self.height - lock.lines() as i32).ok()?;
        *work += SETUP * solver.pieces() as u64;
        let mut answers = FxHashMap::default();
        let mut has_clear = |queue: &[Piece]| {
            *answers.entry(queue.to_vec()).or_insert_with(|| {
                let (solution, spent) = solver.first_within(queue, WORK_FOR_A_GUESS);
                *work += spent;
                solution.is_some()
            })
        };
        let mut chance = 1.0;
        for index in 0..self.guesses.len() {
            let (guess, share) = &self.guesses[index];
            let (known, needed) = (known_pieces(&after), solver.pieces());
            let queue = [&known[..], guess].concat();
            if has_clear(&queue[..needed]) || (known.len() > needed && has_clear(&known)) {
                continue;
            }
            let needs_spare = queue.len() > needed && has_clear(&queue);
            chance -= share * if needs_spare { SPARE } else { 1.0 };
            self.guesses[..=index].rotate_right(1);
            // Sums in another order differ in their last digits.
            if chance <= least + 1e-4 {
                return None;
            }
        }
        Some(chance)
    }
}

/// The solver may play either of a queue's first two pieces, so a held piece goes in front.
fn known_pieces(position: &Position) -> Vec<Piece> {
    let in_play = position.active().map(|active| active.piece());
    position.hold().into_iter().chain(in_play).chain(position.next_pieces()).collect()
}

/// Ways in which the queue could go on for `length` more pieces, evenly spread over all that the bag allows.
fn guesses(rules: &Rules, position: &Position, length: usize) -> Vec<(Vec<Piece>, f32)> {
    let count = if length > 2 { FAR_GUESSES } else { NEAR_GUESSES };
    let pieces = |copies: &dyn Fn(Piece) -> u32| -> Vec<Piece> {
        Piece::ALL
            .into_iter()
            .flat_map(|piece| std::iter::repeat_n(piece, copies(piece) as usize))
            .collect()
    };
    let mut guesses: Vec<(Vec<Piece>, f32)> = Vec::new();
    for index in 0..count {
        let mut bag = pieces(&|piece| position.left_in_bag(piece).unwrap_or(0));
        // Each digit of this fraction, in the base of the pieces that are left, picks one.
        let mut fraction = (index as f32 + 0.618) / count as f32;
        let draw = |_| {
            if bag.is_empty() || position.left_in_bag(Piece::T).is_none() {
                bag = pieces(&|_| rules.bag_copies().into());
            }
            let place = fraction * bag.len() as f32;
            fraction = place.fract();
            bag.remove((place as usize).min(bag.len() - 1))
        };
        let guess = (0..length).map(draw).collect();
        match guesses.last_mut().filter(|(last, _)| *last == guess) {
            Some((_, share)) => *share += 1.0 / count as f32,
            None => guesses.push((guess, 1.0 / count as f32)),
        }
    }
    guesses
}
