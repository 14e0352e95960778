//! Finesse: the fewest presses that take a piece to a place.

use core::fmt;
use core::iter::successors;
use core::ops::Deref;

use super::active::{ActivePiece, LastMove};
use super::list::Placement;
use super::route_search::{Finder, NODES, Step, node};
use crate::action::Action;
use crate::board::Board;
use crate::cells::Cells;
use crate::rules::Rules;

/// One press of a button, among [`Presses`].
///
/// ```
/// use tetris_core::{Action, Piece, Press, Rules, Setup};
///
/// let game = Setup::new(Rules::guideline(), 1).queue(&[Piece::O]).start()?;
/// let (rules, position) = (game.rules(), game.position());
/// let by_the_wall = position.placements(rules).iter().find(|p| p.cells().left() == 0).unwrap();
/// assert_eq!(position.fewest_presses(rules, by_the_wall)?[..], [Press::Held(Action::Left)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Press {
    /// The action is done once.
    Tap(Action),
    /// A shift or a soft drop is held until the piece can go no further, and released before it locks.
    #[doc(alias = "DAS")]
    Held(Action),
}

/// The fewest presses that bring a piece to where a drop puts it in its place, from
/// [`Position::fewest_presses`](super::Position::fewest_presses) or [`ActivePiece::fewest_presses`].
///
/// That last drop is not among them, and no time passes between them. Of routes that are equally
/// short, it is one with no soft drop if there is one, and failing that one with no tap of soft drop.
///
/// ```
/// use tetris_core::{Game, Rules};
///
/// let game = Game::new(Rules::guideline(), 1);
/// let (rules, position) = (game.rules(), game.position());
/// for placement in &position.placements(rules) {
///     assert!(position.fewest_presses(rules, placement)?.len() <= 4);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[doc(alias = "finesse")]
pub struct Presses {
    /// A shortest route visits no node twice. Hold and a last turn may come on top.
    presses: [Press; NODES + 1],
    len: usize,
}

impl Deref for Presses {
    type Target = [Press];

    fn deref(&self) -> &[Press] {
        &self.presses[..self.len]
    }
}

impl<'a> IntoIterator for &'a Presses {
    type Item = &'a Press;
    type IntoIter = core::slice::Iter<'a, Press>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl PartialEq for Presses {
    fn eq(&self, other: &Self) -> bool {
        self[..] == other[..]
    }
}

impl Eq for Presses {}

impl fmt::Debug for Presses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deref().fmt(f)
    }
}

impl ActivePiece {
    /// The fewest presses after which a drop puts this piece on `cells`, with any spin or none.
    /// It is `None` if the piece cannot come to rest there.
    ///
    /// It needs no [`Position`](super::Position), so a counter of finesse faults can work from the
    /// piece as it [entered](crate::EventKind::Entered) and the cells where it locked.
    ///
    /// ```
    /// use tetris_core::{Action, Game, Press, Rules};
    ///
    /// let game = Game::new(Rules::guideline(), 1);
    /// let (piece, below) = (game.active().unwrap(), game.ghost().unwrap());
    /// let presses = |cells| piece.fewest_presses(game.rules(), game.board(), cells);
    /// assert_eq!(presses(below.offset(1, 0)).unwrap()[..], [Press::Tap(Action::Right)]);
    /// assert_eq!(presses(below.offset(0, 1)), None); // in the air
    /// ```
    #[doc(alias = "finesse")]
    pub fn fewest_presses(self, rules: &Rules, board: &Board, cells: Cells) -> Option<Presses> {
        let finder = Finder { rules, board, goal: cells, spin: None };
        Presses::find(&finder, (self, LastMove::Other), false)
    }
}

/// Every press that moves a piece. The soft drops come last, so that a search can leave them out.
const MOVES: [Press; 9] = [
    Press::Tap(Action::Left),
    Press::Tap(Action::Right),
    Press::Held(Action::Left),
    Press::Held(Action::Right),
    Press::Tap(Action::RotateCw),
    Press::Tap(Action::RotateCcw),
    Press::Tap(Action::Rotate180),
    Press::Held(Action::SoftDrop),
    Press::Tap(Action::SoftDrop),
];

impl Presses {
    pub(super) fn for_placement(
        rules: &Rules,
        board: &Board,
        start: Step,
        target: Placement,
    ) -> Option<Self> {
        if start.0.piece() != target.piece() {
            return None;
        }
        let finder = Finder { rules, board, goal: target.cells(), spin: Some(target.spin()) };
        Self::find(&finder, start, target.uses_hold())
    }

    fn find(finder: &Finder, start: Step, uses_hold: bool) -> Option<Self> {
        if finder.board.out_of_bounds(start.0.cells()) || !finder.board.fits(finder.goal) {
            return None;
        }
        let begin = usize::from(uses_hold);
        let mut found = Self { presses: [Press::Tap(Action::Hold); _], len: begin };
        if finder.arrives(start) {
            return Some(found);
        }
        // First with no soft drop, then with a held one, and then with taps of it too. A later search
        // looks only for a shorter route, so it usually stops at once.
        let mut fewest = None;
        for left_out in [2, 1, 0] {
            let moves = &MOVES[..MOVES.len() - left_out];
            let most = fewest.map_or(NODES, |fewest| fewest - 1);
            fewest = search(finder, start.0, moves, &mut found.presses[begin..][..most]).or(fewest);
        }
        found.len += fewest?;
        Some(found)
    }
}

/// A breadth-first search for a shortest route that fits in `route`. If there is one, it writes it there
/// and returns its length.
fn search(
    finder: &Finder,
    start: ActivePiece,
    moves: &[Press],
    route: &mut [Press],
) -> Option<usize> {
    let first = node(start);
    let mut came_from = [None::<(u16, u8)>; NODES];
    let (mut queue, mut done, mut queued) = ([first; NODES], 0, 1);
    for length in 1..=route.len() {
        let layer = done..queued;
        if layer.is_empty() {
            break;
        }
        done = queued;
        for index in layer {
            let from = queue[index];
            let piece = finder.piece_at(start.piece(), from);
            for (number, &press) in (0u8..).zip(moves) {
                let Some(to) = after(finder, piece, press) else { continue };
                if finder.arrives(to) {
                    let back =
                        successors(Some((from, number)), |&(from, _)| came_from[usize::from(from)]);
                    for (place, (_, number)) in route[..length].iter_mut().rev().zip(back) {
                        *place = moves[usize::from(number)];
                    }
                    return Some(length);
                }
                let to = node(to.0);
                if to != first && came_from[usize::from(to)].is_none() {
                    came_from[usize::from(to)] = Some((from, number));
                    queue[queued] = to;
                    queued += 1;
                }
            }
        }
    }
    None
}

/// The piece after a press, or `None` if the press does nothing.
fn after(finder: &Finder, piece: ActivePiece, press: Press) -> Option<Step> {
    match press {
        Press::Tap(action) => finder.step(piece, action),
        Press::Held(action) => {
            successors(finder.step(piece, action), |&(piece, _)| finder.step(piece, action)).last()
        }
    }
}
