//! What the hint key advises: a perfect clear if the known pieces have one, or else the strong bot's move.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::task::Poll;
use std::time::Duration;

use tetris_core::{Game, Piece, Placement, Position, Rules, Spin};
use tetris_search::bot::{Budget, Goal, Search};
use tetris_search::solve::Solver;

use crate::platform::Platform;
use crate::view::Outline;

/// A step takes a few milliseconds at most: some questions to the solver, or a slice of the bot's search.
const TRIES_A_STEP: usize = 8;
const SLICE: Budget = Budget::nodes(5_000);
/// Between frames a slice is timed instead, since a phone is many times slower than a desktop.
const SLICE_TIME: Duration = Duration::from_millis(4);
/// The search ends at whichever of these it reaches first.
const MOST_NODES: u64 = 100_000;
const MOST_SLICES: u32 = 40;

/// Looks for the shortest perfect clear that the known pieces have.
pub(crate) struct ClearSearch {
    pub(crate) game: Game,
    /// The heights at which a perfect clear is yet to be looked for. The lowest has the fewest pieces.
    heights: RangeInclusive<i32>,
    /// The first moves that are yet to be tried, with the height of each.
    tries: VecDeque<(i32, Placement)>,
}

impl ClearSearch {
    pub(crate) fn new(game: &Game) -> Self {
        let (position, board) = (game.position(), game.board());
        let filled: i32 = (0..board.stack_height()).map(|y| board.row(y).count_ones() as i32).sum();
        let most_rows = (filled + 4 * known_pieces(&position).len() as i32) / board.width();
        let heights = board.stack_height().max(1)..=most_rows;
        Self { game: game.clone(), heights, tries: VecDeque::new() }
    }

    /// Once it has found that there is none, it says so at every step.
    pub(crate) fn step(&mut self) -> Poll<Option<Advice>> {
        let (rules, position) = (self.game.rules(), self.game.position());
        if !self.tries.is_empty() {
            let mut tries = self.tries.drain(..TRIES_A_STEP.min(self.tries.len()));
            if let Some(moves) =
                tries.find_map(|(height, first)| perfect_clear(&self.game, height, first))
            {
                return Poll::Ready(Some(Advice::new(&self.game, moves, true)));
            }
        } else if let Some(height) = self.heights.next() {
            if solve(rules, &position, height).is_some() {
                let (plain, held) = (position.placements(rules), position.hold_placements(rules));
                self.tries = plain.iter().chain(&held).map(|first| (height, first)).collect();
            }
        } else {
            return Poll::Ready(None);
        }
        Poll::Pending
    }
}

pub(super) struct HintSearch {
    clear: ClearSearch,
    search: Search,
    slice: Budget,
    slices_left: u32,
}

impl HintSearch {
    pub(super) fn new(game: &Game, platform: &dyn Platform) -> Self {
        Self {
            clear: ClearSearch::new(game),
            search: Search::for_game(game, Goal::of(game), None),
            slice: if platform.has_threads() { SLICE } else { platform.search_budget(SLICE_TIME) },
            slices_left: MOST_SLICES,
        }
    }

    /// There is no advice if no piece can be placed.
    pub(super) fn step(&mut self) -> Poll<Option<Advice>> {
        if let Some(clear) = std::task::ready!(self.clear.step()) {
            return Poll::Ready(Some(clear));
        }
        if self.slices_left > 0 && self.search.nodes() < MOST_NODES {
            self.slices_left -= 1;
            self.search.think(self.slice);
            return Poll::Pending;
        }
        let plan = self.search.plan();
        Poll::Ready(plan.map(|plan| Advice::new(&self.clear.game, vec![plan.first()], false)))
    }
}

pub(crate) struct Advice {
    /// The move to play now, and then the rest of a perfect clear.
    moves: Vec<Placement>,
    is_perfect_clear: bool,
    pub(crate) outlines: Vec<Outline>,
}

impl Advice {
    pub(crate) fn new(game: &Game, moves: Vec<Placement>, is_perfect_clear: bool) -> Self {
        Self { outlines: outlines(game, &moves), moves, is_perfect_clear }
    }

    /// The same perfect clear, if it still works after a hold or after its first move.
    pub(crate) fn carried_to(&self, game: &Game) -> Option<Self> {
        let moves = (0..2).find_map(|played| play_out(game, &self.moves[played..]))?;
        Some(Self::new(game, moves, true))
    }

    /// What is still to be done, in short lines. There are none once hold has put the piece out of reach.
    pub(crate) fn words(&self, game: &Game) -> Option<Vec<String>> {
        let (position, first) = (game.position(), self.moves[0]);
        let is_in_play = position.active()?.piece() == first.piece();
        let after_hold = position.hold_placements(game.rules()).iter().next();
        let hold_brings_it = after_hold.is_some_and(|other| other.piece() == first.piece());
        let is_covered =
            |(x, y)| (y..game.board().stack_height()).any(|y| game.board().is_filled(x, y));
        let verb = match first.spin() {
            Spin::None if first.cells().into_iter().any(is_covered) => "Tuck",
            Spin::None => "Place",
            _ => "Spin",
        };
        let lines = [
            (hold_brings_it && (first.uses_hold() || !is_in_play)).then(|| "Hold first".into()),
            Some(format!("{verb} the {}", first.piece())),
            self.is_perfect_clear.then(|| "Perfect clear".into()),
            (self.moves.len() > 1).then(|| format!("in {} pieces", self.moves.len())),
        ];
        (is_in_play || hold_brings_it).then(|| lines.into_iter().flatten().collect())
    }
}

/// The solver knows nothing of where the piece in play has got to, or whether hold has been used. So each
/// first move is tried, and the solver is asked about what is left.
fn perfect_clear(game: &Game, height: i32, first: Placement) -> Option<Vec<Placement>> {
    let mut after = game.position();
    let lock = after.play(game.rules(), first);
    let mut moves = match lock.perfect_clear() {
        true => Vec::new(),
        false => solve(game.rules(), &after, height - lock.lines() as i32)?,
    };
    moves.insert(0, first);
    play_out(game, &moves)
}

/// What the solver refuses, such as a height that the pieces cannot fill exactly, has no perfect clear.
fn solve(rules: &Rules, position: &Position, height: i32) -> Option<Vec<Placement>> {
    let solver = Solver::new(rules, position.board(), height).ok()?;
    let solution = solver.first(&known_pieces(position)).ok()??;
    solution.moves().iter().map(|&(piece, cells)| Placement::new(rules, piece, cells)).collect()
}

/// The solver may play either of a queue's first two pieces, so a held piece goes in front.
fn known_pieces(position: &Position) -> Vec<Piece> {
    let in_play = position.active().map(|active| active.piece());
    position.hold().into_iter().chain(in_play).chain(position.next_pieces()).collect()
}

/// The moves as the game lists them, with their holds and spins, if it can really play them all and they
/// leave its board empty.
fn play_out(game: &Game, planned: &[Placement]) -> Option<Vec<Placement>> {
    let (mut game, mut moves) = (game.clone(), Vec::new());
    for wanted in planned {
        game.advance(game.ticks_until_entry().unwrap_or(0), |_| {});
        let (rules, position) = (game.rules(), game.position());
        let is_wanted =
            |found: &Placement| (found.piece(), found.cells()) == (wanted.piece(), wanted.cells());
        let plain = position.placements(rules).iter().find(is_wanted);
        let placement = plain.or_else(|| position.hold_placements(rules).iter().find(is_wanted))?;
        game.play(placement, |_| {}).ok()?;
        moves.push(placement);
    }
    (!moves.is_empty() && game.board().stack_height() == 0).then_some(moves)
}

/// Where each move is on the board as it stands, before the rows that earlier moves clear have gone.
fn outlines(game: &Game, moves: &[Placement]) -> Vec<Outline> {
    let (mut board, mut rows) = (*game.board(), Vec::from_iter(0..game.board().height()));
    let outline = |placement: &Placement| {
        let cells = placement.cells().to_array().map(|(x, y)| (x, rows[y as usize]));
        board.place(placement.cells());
        let (cleared, mut y) = (board.destroy_lines(), 0..);
        rows.retain(|_| y.next().is_some_and(|y| !cleared.contains(y)));
        Outline { piece: placement.piece(), cells }
    };
    moves.iter().map(outline).collect()
}
