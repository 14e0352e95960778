//! The three questions, and the sharing of their work among threads.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;
use tetris_core::{Board, Piece, Rules};

use super::catalogue::Catalogue;
use super::error::SolveError;
use super::field::Field;
use super::order::Orders;
use super::part::Part;
use super::pattern::Pattern;
use super::queues::{Queues, code_of};
use super::reach::{Reach, movement_of, shapes_in_open_air};
use super::solution::{Chance, Solution};
use super::stacking::Stacker;
use super::tiling::Tiling;

/// Threads share the work by the first parts of the tilings. This many make some thousands of jobs.
const PARTS_OF_A_JOB: usize = 3;

/// Solves one board, for any queues.
///
/// A solution clears exactly the rows below the height. Each piece starts above them, moves by shifts,
/// soft drops and the rules' turns, and locks wholly below the height that is left. Hold starts empty, and
/// the whole queue is known.
#[derive(Clone, Debug)]
#[doc(alias("perfect clear", "PC", "solution-finder"))]
pub struct Solver {
    rules: Rules,
    field: Field,
    catalogue: Catalogue,
    has_hold: bool,
}

impl Solver {
    /// For clearing the lowest `height` rows of a board. Full rows are cleared first, and count.
    pub fn new(rules: &Rules, board: &Board, height: i32) -> Result<Self, SolveError> {
        if board.width() != rules.width() {
            return Err(SolveError::Width { board: board.width(), rules: rules.width() });
        }
        let (field, movement) = (Field::new(board, height)?, movement_of(rules));
        let catalogue = Catalogue::new(&field, Part::all(&field, &shapes_in_open_air(&movement)));
        Ok(Self { rules: movement, field, catalogue, has_hold: rules.hold() })
    }

    /// Turns hold on or off. At first it is as in the rules.
    #[must_use]
    pub fn with_hold(self, has_hold: bool) -> Self {
        Self { has_hold, ..self }
    }

    /// How many pieces a solution has.
    pub fn pieces(&self) -> usize {
        self.field.pieces()
    }

    /// A solution for one queue, if it has any. It runs on the caller's thread.
    ///
    /// ```
    /// use tetris_core::{Board, Piece, Rules};
    /// use tetris_search::solve::Solver;
    ///
    /// let solver = Solver::new(&Rules::guideline(), &Board::new(10, 20)?, 2)?;
    /// assert_eq!(solver.first(&[Piece::O; 5])?.unwrap().moves().len(), 5);
    /// assert_eq!(solver.first(&[Piece::S; 5])?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn first(&self, queue: &[Piece]) -> Result<Option<Solution>, SolveError> {
        let length = self.queue_length(queue.len())?;
        let queue = &queue[..length.min(queue.len())];
        let stacker = Stacker::new(&self.field, &self.catalogue, self.reach(), queue);
        if let Some(order) = stacker.find(self.has_hold) {
            return Ok(Some(Solution::new(&self.field, &order)));
        }
        let queues = Queues::new(vec![code_of(queue, length)], length);
        let mut orders = Orders::new(&self.field, &queues, self.reach(), self.has_hold);
        let found = self
            .empty_tiling(&queues)
            .extend(self.pieces(), &mut |tiling| self.first_order(&mut orders, tiling));
        Ok(found.break_value())
    }

    /// Which of a pattern's queues have a solution. It uses rayon's threads, any of which may call
    /// `on_progress` with the share of the work that is done, from 0 to 1.
    pub fn chance(
        &self,
        pattern: &Pattern,
        on_progress: impl Fn(f32) + Sync,
    ) -> Result<Chance, SolveError> {
        let length = self.queue_length(pattern.shortest())?;
        let queues = Queues::new(pattern.codes(length), length);
        self.each_tiling(&queues, &on_progress, |orders, tiling| {
            _ = orders.of(&tiling.parts, &mut |queue: usize, _: &[&Part]| {
                queues.mark_solved(queue);
                Continue::<()>(())
            });
            None::<()>
        });
        let example = queues.first_solved().map(|queue| self.first(&queue)).transpose()?.flatten();
        Ok(Chance { total: queues.len(), failed: queues.unsolved(), length, example })
    }

    /// Every way to share the empty cells among pieces that some queue of the pattern can play, each
    /// with one order that does so. It uses threads as [`Solver::chance`] does.
    ///
    /// ```
    /// use tetris_core::{Rules, Stack};
    /// use tetris_search::solve::Solver;
    ///
    /// let stack: Stack = "######....\n######....".parse()?;
    /// let solver = Solver::new(&Rules::guideline(), stack.board(), 2)?;
    /// assert_eq!(solver.all(&"**".parse()?, |_done| {})?.len(), 4); // II, JJ, LL and OO
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn all(
        &self,
        pattern: &Pattern,
        on_progress: impl Fn(f32) + Sync,
    ) -> Result<Vec<Solution>, SolveError> {
        let length = self.queue_length(pattern.shortest())?;
        let queues = Queues::new(pattern.codes(length), length);
        Ok(self.each_tiling(&queues, &on_progress, |orders, tiling| {
            self.first_order(orders, tiling).break_value()
        }))
    }

    /// How many pieces of a queue can matter.
    fn queue_length(&self, shortest: usize) -> Result<usize, SolveError> {
        match self.pieces() {
            needed if shortest < needed => {
                Err(SolveError::TooFewPieces { needed, given: shortest })
            }
            needed => Ok(needed + usize::from(self.has_hold)),
        }
    }

    fn reach(&self) -> Reach<'_> {
        Reach::new(&self.rules, &self.field)
    }

    fn empty_tiling(&self, queues: &Queues) -> Tiling<'_> {
        Tiling::new(&self.field, &self.catalogue, queues.supply())
    }

    fn first_order<'a>(
        &self,
        orders: &mut Orders<'a>,
        tiling: &Tiling<'a>,
    ) -> ControlFlow<Solution> {
        orders.of(&tiling.parts, &mut |_: usize, order: &[&Part]| {
            Break(Solution::new(&self.field, order))
        })
    }

    /// What `visit` makes of each tiling, in the order of the search. It stops early if every queue is solved.
    fn each_tiling<'a, T: Send>(
        &'a self,
        queues: &'a Queues,
        on_progress: &(impl Fn(f32) + Sync),
        visit: impl Fn(&mut Orders<'a>, &Tiling<'a>) -> Option<T> + Sync,
    ) -> Vec<T> {
        let (mut jobs, mut start) = (Vec::new(), self.empty_tiling(queues));
        _ = start.extend(PARTS_OF_A_JOB.min(self.pieces()), &mut |tiling| {
            jobs.push(tiling.clone());
            Continue::<()>(())
        });
        let (taken, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = |_thread| {
            let mut orders = Orders::new(&self.field, queues, self.reach(), self.has_hold);
            let mut found = Vec::new();
            let next_job = || Some(taken.fetch_add(1, Relaxed)).filter(|&job| job < jobs.len());
            while let Some(job) = next_job().filter(|_| !queues.is_solved(Queues::ROOT)) {
                _ = jobs[job].clone().extend(self.pieces(), &mut |tiling| {
                    found.extend(visit(&mut orders, tiling).map(|item| (job, item)));
                    if queues.is_solved(Queues::ROOT) { Break(()) } else { Continue(()) }
                });
                on_progress((done.fetch_add(1, Relaxed) + 1) as f32 / jobs.len() as f32);
            }
            found
        };
        let mut found: Vec<_> =
            (0..rayon::current_num_threads()).into_par_iter().flat_map_iter(work).collect();
        found.sort_by_key(|&(job, _)| job);
        found.into_iter().map(|(_, item)| item).collect()
    }
}
