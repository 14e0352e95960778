//! Goes through every tiling for many queues, and shares that work among threads.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::order::Orders;
use super::queues::Queues;
use super::solution::Solution;
use super::solver::Solver;

/// Threads share the work by the first parts of the tilings. This many make some thousands of jobs.
const PARTS_OF_A_JOB: usize = 3;

/// What is to be found out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// Which queues are solved, and the first solution.
    Chance,
    /// A solution for each tiling that has one.
    All,
    Both,
}

/// Returns solutions in the order of their tilings, and marks the solved queues if the goal asks.
///
/// The first solution does not depend on the threads: jobs are taken in order, and a thread that has no
/// solution yet looks for one to the end of its job, whatever the others have solved.
pub(super) fn survey(
    solver: &Solver,
    goal: Goal,
    queues: &Queues,
    on_progress: impl Fn(f32) + Sync,
) -> Vec<Solution> {
    let pieces = solver.pieces();
    let mut jobs = Vec::new();
    _ = solver.empty_tiling(queues).extend(PARTS_OF_A_JOB.min(pieces), &mut |tiling| {
        jobs.push(tiling.clone());
        Continue::<()>(())
    });
    let (taken, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let is_settled = || goal == Goal::Chance && queues.is_solved(Queues::ROOT);
    let next_job =
        || (!is_settled()).then(|| taken.fetch_add(1, Relaxed)).filter(|&job| job < jobs.len());
    let work = |_thread| {
        let (mut orders, mut found) = (Orders::new(solver, queues), Vec::new());
        while let Some(job) = next_job() {
            _ = jobs[job].clone().extend(pieces, &mut |tiling| {
                orders.set_tiling(&tiling.parts);
                if goal != Goal::Chance || found.is_empty() {
                    let Some(solution) = orders.first() else { return Continue(()) };
                    found.push((job, solution));
                }
                if goal != Goal::All {
                    orders.mark_solved();
                }
                if is_settled() { Break(()) } else { Continue(()) }
            });
            on_progress((done.fetch_add(1, Relaxed) + 1) as f32 / jobs.len() as f32);
        }
        found
    };
    let mut found: Vec<_> =
        (0..rayon::current_num_threads()).into_par_iter().flat_map_iter(work).collect();
    found.sort_by_key(|&(job, _)| job);
    found.into_iter().map(|(_, solution)| solution).collect()
}
