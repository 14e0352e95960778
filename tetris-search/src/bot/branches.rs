//! The ways in which a line can go on, each with its score. A search spends nearly all its time here.

use fearless_simd::{Level, Simd, dispatch};
use tetris_core::{Cells, GameOver, Placement, Rules};

use super::judge::Judge;
use super::line::Line;
use super::node::Node;
use super::reach::Reach;

/// After the first move, a placement that clears nothing is not judged if it covers more empty cells than
/// this beyond the fewest that any does. That is three placements in ten, and one in a hundred of the best.
const WASTE: i32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) placement: Placement,
    /// As a [`Line`]'s.
    pub(super) score: f32,
    pub(super) earned: f32,
    pub(super) ending: Option<GameOver>,
}

/// It keeps its lists between calls, to save allocating them.
#[derive(Clone, Default)]
pub(super) struct Branches {
    /// Each placement, and how many empty cells it covers.
    moves: Vec<(Placement, i32)>,
    branches: Vec<Branch>,
}

impl Branches {
    /// Those of a line that leads to `from`.
    pub(super) fn of(
        &mut self,
        rules: &Rules,
        judge: &Judge,
        line: &Line,
        from: &Node,
        reach: &Reach,
    ) -> &[Branch] {
        self.list(rules, from, reach, line.length == 0);
        dispatch!(Level::new(), simd => self.score(simd, rules, judge, line, from));
        &self.branches
    }

    pub(super) fn list(
        &mut self,
        rules: &Rules,
        from: &Node,
        reach: &Reach,
        is_first: bool,
    ) -> &[(Placement, i32)] {
        let (board, mut heights) = (from.position.board(), [0; 16]);
        heights.iter_mut().zip(board.column_heights()).for_each(|(to, from)| *to = from);
        let is_tuck = |cells: Cells| cells.into_iter().any(|(x, y)| y < heights[x as usize % 16]);
        let drops_only = reach.drops_only && !is_first;
        self.moves.clear();
        reach.list(rules, &from.position, is_first, |placement| {
            if from.allows(placement) && !(drops_only && is_tuck(placement.cells())) {
                self.moves.push((placement, cells_covered(&heights, placement.cells())));
            }
        });
        &self.moves
    }

    #[inline(always)]
    fn score<S: Simd>(&mut self, simd: S, rules: &Rules, judge: &Judge, line: &Line, from: &Node) {
        let weight = (0..line.length).fold(1.0, |weight, _| weight * judge.discount());
        let fewest = self.moves.iter().map(|&(_, covered)| covered).min().unwrap_or(0);
        let most_covered = if line.length == 0 { i32::MAX } else { fewest + WASTE };
        // The pieces to come depend only on whether hold is used.
        let mut pieces = [None; 2];
        self.branches.clear();
        for &(placement, covered) in &self.moves {
            let mut node = *from;
            let lock = node.play(rules, placement);
            if covered > most_covered && lock.lines() == 0 {
                continue;
            }
            let ending = node.ending();
            let value = match ending {
                None => {
                    judge.value(simd, rules, &node, &mut pieces[usize::from(placement.uses_hold())])
                }
                Some(GameOver::LastLevel) => judge.win(line.length),
                Some(_) => -judge.loss(),
            };
            let earned = line.earned + weight * judge.reward(rules, from, &lock);
            let score = earned + weight * judge.discount() * value;
            self.branches.push(Branch { placement, score, earned, ending });
        }
    }
}

/// How many empty cells under these would no longer be open to the sky.
#[inline]
fn cells_covered(heights: &[i32; 16], cells: Cells) -> i32 {
    let (mut covered, mut columns) = (0, 0);
    // The cells come from the lowest row up, so the first in a column is its lowest.
    for (x, y) in cells {
        let is_lowest = columns >> x & 1 == 0;
        covered += i32::from(is_lowest) * (y - heights[x as usize % 16]).max(0);
        columns |= 1 << x;
    }
    covered
}

#[cfg(test)]
mod tests {
    use tetris_core::{Game, Rules};

    use super::*;

    #[test]
    fn every_kind_of_vector_gives_the_same_scores() {
        let mut game = Game::new(Rules::guideline(), 1);
        let (judge, mut branches) = (Judge::for_match(game.rules()), Branches::default());
        for _ in 0..10 {
            let (rules, node) = (game.rules(), Node::new(game.position()));
            branches.list(rules, &node, &Reach::default(), true);
            let [widest, plainest] = [Level::new(), Level::baseline()].map(|level| {
                dispatch!(level, simd => branches.score(simd, rules, &judge, &Line::EMPTY, &node));
                Vec::from_iter(branches.branches.iter().map(|branch| branch.score.to_bits()))
            });
            assert_eq!(widest, plainest);
            game.play(branches.branches[3].placement, |_| {}).unwrap();
        }
    }
}
