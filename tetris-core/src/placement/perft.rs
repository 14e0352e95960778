//! Counts placements, to test and time the move generator.

use super::position::Position;
use crate::piece::Piece;
use crate::rules::Rules;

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
    let mut position = *position;
    position.forget_pieces();
    position.supply(rules, first);
    match rest.split_first() {
        Some((&next, rest)) => count(rules, &position, next, rest),
        None => position.placements(rules).len() as u64,
    }
}

fn count(rules: &Rules, position: &Position, next: Piece, rest: &[Piece]) -> u64 {
    let mut nodes = 0;
    for placement in &position.placements(rules) {
        let mut child = *position;
        child.play(rules, placement);
        child.supply(rules, next);
        nodes += match rest.split_first() {
            Some((&next, rest)) => count(rules, &child, next, rest),
            None => child.placements(rules).len() as u64,
        };
    }
    nodes
}
