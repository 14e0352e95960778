//! Counts placements, to test and time the move generator.

use super::active::ActivePiece;
use super::list::Placement;
use super::locking::join_quietly;
use super::position::Position;
use super::reach;
use crate::piece::Piece;
use crate::rules::Rules;
use crate::rules::randomizer::Dealt;

/// Counts the ways to place `pieces` one after another, with no hold and no merging of equal boards.
///
/// The position's own piece and previews are ignored. The last piece's placements are counted, not
/// played. A game that ends has no more; the usual counts turn
/// [`lock_out`](crate::rules::RulesBuilder::lock_out) off. It recurses once for each piece.
///
/// ```
/// use tetris_core::{Game, Piece, Rules, perft};
///
/// let game = Game::new(Rules::guideline(), 0);
/// assert_eq!(perft(game.rules(), &game.position(), &[Piece::I, Piece::O]), 153);
/// ```
pub fn perft(rules: &Rules, position: &Position, pieces: &[Piece]) -> u64 {
    let Some((&first, rest)) = pieces.split_first() else { return 1 };
    // Spins change only the score and the attack, so no time is spent on finding them.
    let mut rules = rules.clone();
    (rules.scoring.t_spins, rules.scoring.all_spins) = (false, false);
    let (rules, mut position) = (&rules, *position);
    position.forget_pieces();
    position.supply(rules, first);
    match rest.split_first() {
        Some((&next, rest)) => count(rules, &position, next, rest),
        None => position.placements(rules).len() as u64,
    }
}

fn count(rules: &Rules, position: &Position, next: Piece, rest: &[Piece]) -> u64 {
    let Some((&after_next, rest)) = rest.split_first() else {
        return count_last(rules, position, next);
    };
    let list = position.placements(rules);
    let below =
        |placement| count(rules, &child(rules, position, placement, next), after_next, rest);
    list.iter().map(below).sum()
}

/// Nearly all of the work is here. A lock that clears no row and cannot end the game needs only a board.
#[inline(never)]
fn count_last(rules: &Rules, position: &Position, last: Piece) -> u64 {
    let (mut board, mut nodes) = (position.board, 0);
    let (dealt, search) = (Dealt::new(last, 0), reach::Searcher::for_piece(rules, last));
    let list = position.placements(rules);
    for placement in &list {
        nodes += if join_quietly(rules, &mut board, placement.cells()) {
            let start = ActivePiece::enter_in_open_air(rules, &board, dealt)
                .or_else(|| ActivePiece::enter(rules, &board, dealt, 0));
            let count =
                start.map_or(0, |start| search.resting_places(rules, &board, start).count());
            board.restore_from(&position.board, placement.cells());
            count as u64
        } else {
            count_after(rules, position, placement, last)
        };
    }
    nodes
}

#[inline(never)]
fn count_after(rules: &Rules, position: &Position, placement: Placement, last: Piece) -> u64 {
    child(rules, position, placement, last).placements(rules).len() as u64
}

fn child(rules: &Rules, position: &Position, placement: Placement, next: Piece) -> Position {
    let mut child = *position;
    child.play(rules, placement);
    child.supply(rules, next);
    child
}
