//! Questions for the perfect-clear solver. Each includes making its solver and listing its queues.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use tetris_core::{Piece, Rules, Stack};
use tetris_search::solve::{Pattern, Solver};

const EMPTY: &str = "..........";

const RAGGED: &str = "
    #.........
    ##......##
    ###.....##
    ####....##";

const BOX: &str = "
    ####......
    ####......
    ####......
    ####......";

/// A name, and the work, which returns how many queues it solved or how many solutions it found.
pub type Question = (&'static str, fn() -> usize);

pub const QUESTIONS: [Question; 3] = [("first", first), ("chance", chance), ("all", all)];

/// Keeps the solver on the caller's thread from now on.
pub fn use_one_thread() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    pool.build_global().expect("nothing has used rayon yet");
}

/// The first eleven pieces of 1,000 games with a 7-bag.
pub fn openings() -> impl Iterator<Item = Vec<Piece>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    (0..1_000).map(move |_| {
        let mut bags = [Piece::ALL; 2];
        bags.iter_mut().for_each(|bag| bag.shuffle(&mut random));
        bags.as_flattened()[..11].to_vec()
    })
}

fn first() -> usize {
    let solver = solver(EMPTY);
    openings().filter_map(|queue| solver.first(&queue).expect("it is long enough")).count()
}

fn chance() -> usize {
    solver(RAGGED).chance(&one_bag(), |_| {}).expect("it is long enough").solved()
}

fn all() -> usize {
    solver(BOX).all(&one_bag(), |_| {}).expect("it is long enough").len()
}

fn one_bag() -> Pattern {
    "*!".parse().expect("a pattern")
}

fn solver(board: &str) -> Solver {
    let stack: Stack = board.parse().expect("a board");
    Solver::new(&Rules::guideline(), stack.board(), 4).expect("pieces can fill it")
}
