//! `Solver`: a board that is ready to be solved for any queues.

use tetris_core::{Board, Cells, Piece, Rules};

use super::all::{Goal, find_all};
use super::catalogue::Catalogue;
use super::error::{MAX_MEMORY, MAX_QUEUES, SolveError};
use super::field::Field;
use super::parity::Parities;
use super::part::Part;
use super::pattern::Pattern;
use super::queues::Queues;
use super::race::race;
use super::reach::{Reach, is_joined, movement_rules, shapes_in_open_air};
use super::single::Single;
use super::solution::{Chance, Solution};
use super::tiling::Tiling;
use super::work::Work;

/// Solves one board, for any queues.
///
/// A solution clears exactly the rows below the height. Each piece starts above them, moves by shifts,
/// soft drops and the rules' turns, and locks wholly below the height that is left. Hold starts empty, and
/// the whole queue is known.
///
/// A search whose queues and solutions need more than 1 GB is refused. Each thread also keeps up to about
/// 100 MB of tables.
#[derive(Clone, Debug)]
#[doc(alias("perfect clear", "PC", "solution-finder"))]
pub struct Solver {
    pub(super) rules: Rules,
    pub(super) field: Field,
    pub(super) catalogue: Catalogue,
    pub(super) parities: Parities,
    pub(super) shapes: Vec<(Piece, Cells)>,
    pub(super) are_pieces_joined: bool,
    pub(super) has_hold: bool,
}

impl Solver {
    /// For clearing the lowest `height` rows of a board. Full rows are cleared first, and count.
    pub fn new(rules: &Rules, board: &Board, height: i32) -> Result<Self, SolveError> {
        if board.width() != rules.width() {
            return Err(SolveError::Width { board: board.width(), rules: rules.width() });
        }
        if rules.keep_full_rows() {
            return Err(SolveError::KeepsFullRows);
        }
        let movement = movement_rules(rules);
        let shapes = shapes_in_open_air(&movement);
        Ok(Self::of(Field::new(board, height)?, movement, shapes, rules.hold()))
    }

    /// One for another board under the same rules, which is quicker to make.
    pub(crate) fn for_board(&self, board: &Board, height: i32) -> Result<Self, SolveError> {
        Ok(Self::of(
            Field::new(board, height)?,
            self.rules.clone(),
            self.shapes.clone(),
            self.has_hold,
        ))
    }

    fn of(field: Field, rules: Rules, shapes: Vec<(Piece, Cells)>, has_hold: bool) -> Self {
        let are_pieces_joined = shapes.iter().all(|&(_, shape)| is_joined(shape));
        let parts = Part::all(&field, &shapes);
        let parities = Parities::new(&field, &parts);
        let catalogue = Catalogue::new(&field, parts);
        Self { rules, field, catalogue, parities, shapes, are_pieces_joined, has_hold }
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
        Ok(self.alone(&queue[..queue.len().min(length)], &|_| {}).0)
    }

    /// A solution, if about `limit` instructions find one, and about how many were spent. The queue must have
    /// enough pieces.
    pub(crate) fn first_within(&self, queue: &[Piece], limit: u64) -> (Option<Solution>, u64) {
        let (mut single, length) = (Single::new(self), queue.len().min(self.longest_queue()));
        let order = single.solve_within(&queue[..length], limit, &|_| {});
        (order.map(|order| Solution::new(&self.field, &order)), single.work)
    }

    /// Which of a pattern's queues have a solution. It uses rayon's threads, any of which may call
    /// `on_progress` with the share of the work that is done, from 0 to 1.
    pub fn chance(
        &self,
        pattern: &Pattern,
        on_progress: impl Fn(f32) + Sync,
    ) -> Result<Chance, SolveError> {
        let queues = self.queues(pattern)?;
        // The example is what the first queue that has a solution gets by itself, whatever the threads do.
        let show_first = |done| on_progress(done / queues.len() as f32);
        let (first, work) = self.alone(&queues.pieces(0), &show_first);
        match first {
            Some(_) => queues.mark_solved(queues.leaf(0)),
            None => queues.mark_settled(queues.leaf(0)),
        }
        if queues.len() > 1 {
            race(self, &queues, work, &on_progress);
        }
        let example = first.or_else(|| {
            let index = (0..queues.len()).find(|&index| queues.is_solved(queues.leaf(index)))?;
            self.alone(&queues.pieces(index), &|_| {}).0
        });
        on_progress(1.0);
        Ok(Chance::new(&queues, example))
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
        find_all(self, Goal::All, &self.queues(pattern)?, MAX_MEMORY, on_progress)
    }

    /// What [`Solver::chance`] and [`Solver::all`] find, from one search. Here the chance's example is
    /// the first of the solutions.
    ///
    /// ```
    /// use tetris_core::{Rules, Stack};
    /// use tetris_search::solve::Solver;
    ///
    /// let stack: Stack = "######....\n######....".parse()?;
    /// let solver = Solver::new(&Rules::guideline(), stack.board(), 2)?;
    /// let (chance, all) = solver.chance_and_all(&"[IO][IO]".parse()?, |_done| {})?;
    /// assert_eq!((chance.solved(), chance.total(), all.len()), (2, 4, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn chance_and_all(
        &self,
        pattern: &Pattern,
        on_progress: impl Fn(f32) + Sync,
    ) -> Result<(Chance, Vec<Solution>), SolveError> {
        let queues = self.queues(pattern)?;
        let all = find_all(self, Goal::Both, &queues, MAX_MEMORY, on_progress)?;
        Ok((Chance::new(&queues, all.first().cloned()), all))
    }

    /// How many pieces of a queue can matter.
    pub(super) fn longest_queue(&self) -> usize {
        self.pieces() + usize::from(self.has_hold)
    }

    /// The same, unless the shortest queue has too few.
    pub(super) fn queue_length(&self, shortest: usize) -> Result<usize, SolveError> {
        match self.pieces() {
            needed if shortest < needed => {
                Err(SolveError::TooFewPieces { needed, given: shortest })
            }
            _ => Ok(self.longest_queue()),
        }
    }

    pub(super) fn queues(&self, pattern: &Pattern) -> Result<Queues, SolveError> {
        let length = self.queue_length(pattern.shortest())?;
        if pattern.count_cut_to(length) > MAX_QUEUES {
            return Err(SolveError::TooManyQueues { length });
        }
        Queues::new(pattern.codes(length), length, MAX_MEMORY)
    }

    /// A solution that owes nothing to any other queue's search, and the work that it took.
    fn alone(&self, queue: &[Piece], on_progress: &dyn Fn(f32)) -> (Option<Solution>, Work) {
        let mut single = Single::new(self);
        let order = single.solve(queue, on_progress);
        (order.map(|order| Solution::new(&self.field, &order)), single.work)
    }

    /// At the start of the tilings that the queues have pieces for.
    pub(super) fn tiling(&self, queues: &Queues) -> Tiling<'_> {
        let mut tiling = Tiling::new(&self.catalogue);
        tiling.start(self.field.all_cells(), queues.supply());
        tiling
    }

    pub(super) fn reach(&self) -> Reach<'_> {
        Reach::new(&self.rules, &self.field)
    }
}
