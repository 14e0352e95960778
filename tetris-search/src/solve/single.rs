//! Solves one queue at a time, by whichever search ends first.

use tetris_core::Piece;

use super::dead_ends::DeadEnds;
use super::order::Orders;
use super::part::Part;
use super::play::{Direction, Play};
use super::queues::Queues;
use super::solver::Solver;
use super::stacking::Stacker;
use super::tiling::Tiling;
use super::work::{Outcome, Work};

/// The first turns are this long. Later ones grow with the work so far, so that starting again costs little.
const SHORTEST_TURN: Work = 100_000;
/// Only the tiling can tell how far off its end is. With this share done, it gets most of the work.
const END_IN_SIGHT: f32 = 0.003;

/// One thread's searches. What they learn from one queue serves others that begin or end alike.
pub(super) struct Single<'a> {
    solver: &'a Solver,
    dead_ends: DeadEnds,
    /// For the latest queue.
    pub(super) work: Work,
}

impl<'a> Single<'a> {
    pub(super) fn new(solver: &'a Solver) -> Self {
        Self { solver, dead_ends: DeadEnds::new(), work: 0 }
    }

    /// A solution's parts, in the order of play. The queue must be cut to the pieces that can matter.
    pub(super) fn solve(
        &mut self,
        queue: &[Piece],
        on_progress: &dyn Fn(f32),
    ) -> Option<Vec<&'a Part>> {
        self.solve_within(queue, Work::MAX, on_progress)
    }

    /// The same, but it gives up after the quick search or the first turn that passes `limit`.
    pub(super) fn solve_within(
        &mut self,
        queue: &[Piece],
        limit: Work,
        on_progress: &dyn Fn(f32),
    ) -> Option<Vec<&'a Part>> {
        let stacked;
        (stacked, self.work) = Stacker::find(self.solver, queue);
        stacked
            .or_else(|| (self.work < limit).then(|| self.take_turns(queue, limit, on_progress))?)
    }

    /// Each of the full searches ends at once on some queues that would take the others hours.
    fn take_turns(
        &mut self,
        queue: &[Piece],
        limit: Work,
        on_progress: &dyn Fn(f32),
    ) -> Option<Vec<&'a Part>> {
        let (solver, stacking) = (self.solver, self.work);
        let queues = Queues::one(queue, solver.longest_queue());
        let (mut tiling, mut orders) = (solver.tiling(&queues), Orders::new(solver, &queues));
        let mut forward = Play::new(solver, queue, Direction::Forward);
        let mut backward = Play::new(solver, queue, Direction::Backward);
        let (mut turn, mut tiling_turn) = (SHORTEST_TURN, SHORTEST_TURN);
        loop {
            let outcome = first_playable(&mut tiling, &mut orders, solver.pieces(), tiling_turn)
                .or_if_paused(|| forward.advance(&mut self.dead_ends, turn))
                .or_if_paused(|| backward.advance(&mut self.dead_ends, turn));
            self.work = stacking + tiling.work + orders.work() + forward.work + backward.work;
            match outcome {
                Outcome::Found(order) => return Some(order),
                Outcome::Paused if self.work < limit => {}
                Outcome::Exhausted | Outcome::Paused => return None,
            }
            let done = tiling.share_done();
            on_progress(done);
            turn += turn / 4;
            tiling_turn = if done >= END_IN_SIGHT { 8 * turn } else { turn / 2 };
        }
    }
}

fn first_playable<'a>(
    tiling: &mut Tiling<'a>,
    orders: &mut Orders<'a, '_>,
    pieces: usize,
    work: Work,
) -> Outcome<Vec<&'a Part>> {
    let limit = tiling.work + orders.work() + work;
    loop {
        match tiling.advance(pieces, limit.saturating_sub(orders.work())) {
            Outcome::Found(()) => orders.set_tiling(&tiling.parts),
            Outcome::Exhausted => return Outcome::Exhausted,
            Outcome::Paused => return Outcome::Paused,
        }
        if let Some(order) = orders.first_order() {
            return Outcome::Found(order.to_vec());
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;
    use tetris_core::Stack;
    use tetris_core::rules::Preset;

    use super::super::field::Progress;
    use super::*;

    const FIELDS: [(&str, i32); 8] = [
        ("....", 3),
        ("....", 5),
        (".....", 4),
        ("#.../##../#...", 6),
        ("#..../..#../#..#.", 4),
        ("..##../....../.#..#.", 4),
        ("####....##/####...###/####..####/####...###", 4),
        (
            "#..#######/#..#######/#...######/##..######/#..#######/#..#######/##.#######/#..#######",
            8,
        ),
    ];

    /// Gives a search short turns, so that it has to resume many times.
    fn to_its_end<T>(mut search: impl FnMut(Work) -> Outcome<T>) -> Option<T> {
        (1..).find_map(|turn| match search(20_000 * turn) {
            Outcome::Found(found) => Some(Some(found)),
            Outcome::Exhausted => Some(None),
            Outcome::Paused => None,
        })?
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn playing_either_way_solves_the_same_queues_as_tiling(
            (rows, height) in select(&FIELDS[..]),
            preset in select(&[Preset::Guideline, Preset::League, Preset::Nes, Preset::Arcade][..]),
            has_hold: bool,
            queues in prop::collection::vec((prop::collection::vec(select(&Piece::ALL[..]), 6), any::<bool>()), 12),
        ) {
            let stack: Stack = rows.replace('/', "\n").parse().unwrap();
            let rules = preset.rules().to_builder().width(stack.board().width() as u8).build().unwrap();
            let solver = Solver::new(&rules, stack.board(), height).unwrap().with_hold(has_hold);
            let mut dead_ends = DeadEnds::new();
            for (queue, is_short) in &queues {
                let queue = &queue[..if *is_short { solver.pieces() } else { solver.longest_queue() }];
                let queues = Queues::one(queue, solver.longest_queue());
                let (mut tiling, mut orders) = (solver.tiling(&queues), Orders::new(&solver, &queues));
                let tiled = to_its_end(|work| first_playable(&mut tiling, &mut orders, solver.pieces(), work));
                for direction in [Direction::Forward, Direction::Backward] {
                    let mut play = Play::new(&solver, queue, direction);
                    let played = to_its_end(|work| play.advance(&mut dead_ends, work));
                    prop_assert_eq!(played.is_some(), tiled.is_some(), "{:?} {:?}", direction, queue);
                    let Some(played) = played else { continue };
                    let (mut now, mut rest) = (Progress::default(), queue.to_vec());
                    for part in played {
                        let place = rest.iter().position(|&piece| piece == part.piece).unwrap();
                        prop_assert!(place <= usize::from(has_hold) && solver.reach().can_play(part, now));
                        rest.remove(place);
                        now = now.with(&solver.field, part);
                    }
                    prop_assert_eq!(now.filled, solver.field.all_cells());
                }
            }
        }
    }
}
