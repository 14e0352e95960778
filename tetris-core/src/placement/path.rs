//! Finds the actions that reach a placement.

use core::fmt;
use core::ops::Deref;

use super::active::ActivePiece;
use super::list::Placement;
use super::route_search::{Finder, NODES, Step, node};
use crate::action::{Action, Turn};
use crate::board::Board;
use crate::rules::{Rules, SoftDrop};

/// The actions that play a [`Placement`], from [`Position::path`](super::Position::path).
///
/// They are for [`Game::input`](crate::Game::input), with no time between and no button held. They end
/// with a hard drop, or soft drops where the rules have none. If that only freezes the piece or leaves it
/// resting, one [`Game::step`](crate::Game::step) locks it. [`Game::play`](crate::Game::play) does it all.
///
/// ```
/// use tetris_core::{Game, Rules};
///
/// let mut game = Game::new(Rules::guideline(), 1);
/// let position = game.position();
/// let placement = position.placements(game.rules()).iter().next().unwrap();
/// for &action in &position.path(game.rules(), placement)? {
///     assert!(game.input(action, |_event| {}));
/// }
/// assert_eq!(game.pieces(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Path {
    /// A shortest route visits no node twice. Hold, a last turn and the drop may come on top.
    actions: [Action; NODES + 3],
    len: usize,
}

impl Deref for Path {
    type Target = [Action];

    fn deref(&self) -> &[Action] {
        &self.actions[..self.len]
    }
}

impl<'a> IntoIterator for &'a Path {
    type Item = &'a Action;
    type IntoIter = core::slice::Iter<'a, Action>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deref().fmt(f)
    }
}

impl Path {
    pub(super) fn find(
        rules: &Rules,
        board: &Board,
        start: Step,
        target: Placement,
    ) -> Option<Self> {
        if start.0.piece() != target.piece() || !board.fits(target.cells()) {
            return None;
        }
        let mut path = Self { actions: [Action::Left; _], len: 0 };
        if target.uses_hold() {
            path.push(Action::Hold, 1);
        }
        let finder = Finder { rules, board, goal: target.cells(), spin: Some(target.spin()) };
        let end =
            finder.plain_route(start, &mut path).or_else(|| finder.any_route(start, &mut path))?;
        if rules.allows(Action::HardDrop) {
            path.push(Action::HardDrop, 1);
        } else {
            let acts_on_ground = rules.soft_drop() != SoftDrop::Move;
            let drops = board.drop_distance(end.cells()) + u8::from(acts_on_ground);
            path.push(Action::SoftDrop, drops.into());
        }
        Some(path)
    }

    /// The same path, with hold pressed first.
    pub(crate) fn after_hold(mut self) -> Self {
        self.actions.copy_within(..self.len, 1);
        self.actions[0] = Action::Hold;
        self.len += 1;
        self
    }

    fn push(&mut self, action: Action, times: usize) {
        self.actions[self.len..self.len + times].fill(action);
        self.len += times;
    }
}

impl Finder<'_> {
    fn repeat(&self, from: Step, action: Action, times: usize) -> Option<Step> {
        (0..times).try_fold(from, |(piece, _), _| self.step(piece, action))
    }

    /// Turn, shift and drop, as nearly every placement is played. Where a piece cannot turn as it
    /// enters, it is lowered a little first.
    fn plain_route(&self, start: Step, path: &mut Path) -> Option<ActivePiece> {
        const TURNS: [(Turn, usize); 6] = [
            (Turn::Cw, 0),
            (Turn::Cw, 1),
            (Turn::Ccw, 1),
            (Turn::Half, 1),
            (Turn::Cw, 2),
            (Turn::Cw, 3),
        ];
        let goal = self.goal;
        (0..3).find_map(|lowered| {
            let start = self.repeat(start, Action::SoftDrop, lowered)?;
            TURNS.into_iter().find_map(|(turn, turns)| {
                let turned = self.repeat(start, turn.action(), turns)?;
                if turned.0.cells().mask != goal.mask {
                    return None;
                }
                let shift =
                    if goal.x() < turned.0.cells().x() { Action::Left } else { Action::Right };
                let shifts = usize::from(goal.x().abs_diff(turned.0.cells().x()));
                let end = self.repeat(turned, shift, shifts).filter(|&end| self.arrives(end))?;
                path.push(Action::SoftDrop, lowered);
                path.push(turn.action(), turns);
                path.push(shift, shifts);
                Some(end.0)
            })
        })
    }

    /// A breadth-first search, for tucks and spins.
    fn any_route(&self, start: Step, path: &mut Path) -> Option<ActivePiece> {
        const MOVES: [Action; 6] = [
            Action::RotateCw,
            Action::RotateCcw,
            Action::Rotate180,
            Action::Left,
            Action::Right,
            Action::SoftDrop,
        ];
        let piece = |node| self.piece_at(start.0.piece(), node);
        let first = node(start.0);
        let mut came_from = [None::<(u16, Action)>; NODES];
        let (mut queue, mut queued) = ([first; NODES], 1);
        for index in 0.. {
            let from = *queue[..queued].get(index)?;
            for action in MOVES {
                let Some(to) = self.step(piece(from), action) else { continue };
                if self.arrives(to) {
                    let begin = path.len;
                    let back = core::iter::successors(Some((from, action)), |&(from, _)| {
                        came_from[usize::from(from)]
                    });
                    back.for_each(|(_, action)| path.push(action, 1));
                    path.actions[begin..path.len].reverse();
                    return Some(to.0);
                }
                let to = node(to.0);
                if to != first && came_from[usize::from(to)].is_none() {
                    came_from[usize::from(to)] = Some((from, action));
                    queue[queued] = to;
                    queued += 1;
                }
            }
        }
        None
    }
}
