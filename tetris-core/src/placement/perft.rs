//! Counts placements, to test and time the move generator.

use super::active::ActivePiece;
use super::list::Placement;
use super::movegen::count_places;
use super::position::Position;
use super::shortcuts::{enter_in_open_air, quiet_height};
use crate::board::{Board, MAX_HEIGHT};
use crate::piece::Piece;
use crate::rules::Rules;
use crate::rules::randomizer::Dealt;
use crate::spin::Spin;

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
    match rest.split_last() {
        Some((&last, between)) => {
            count(rules, &position, between, &mut LastPiece::new(rules, &position, last))
        }
        None => position.placements(rules).len() as u64,
    }
}

fn count(rules: &Rules, position: &Position, between: &[Piece], last: &mut LastPiece) -> u64 {
    let Some((&next, between)) = between.split_first() else { return last.count(rules, position) };
    let below = |placement| count(rules, &child(rules, position, placement, next), between, last);
    position.placements(rules).iter().map(below).sum()
}

fn child(rules: &Rules, position: &Position, placement: Placement, next: Piece) -> Position {
    let mut child = *position;
    child.play(rules, placement);
    child.supply(rules, next);
    child
}

/// Nearly all of the work is in the last piece's searches. After a quiet lock they need only a board.
struct LastPiece {
    piece: Piece,
    /// Where it enters while the stack is lower than `low`. Up to that height, locks are quiet too.
    start: ActivePiece,
    low: u8,
    /// The boards that wait to be searched together.
    boards: [Board; 40],
}

impl LastPiece {
    fn new(rules: &Rules, position: &Position, piece: Piece) -> Self {
        let enters = |top| {
            let board = Board { top, ..position.board };
            enter_in_open_air(rules, &board, Dealt::new(piece, 0))
        };
        let low =
            (0..MAX_HEIGHT).take_while(|&top| top < quiet_height(rules) && enters(top).is_some());
        let start = enters(0).unwrap_or(ActivePiece::BLANK);
        Self { piece, start, low: low.count() as u8, boards: [position.board; _] }
    }

    /// Counts its placements after each of the position's own.
    #[inline(never)]
    fn count(&mut self, rules: &Rules, position: &Position) -> u64 {
        let (board, mut waiting, mut nodes) = (&position.board, 0, 0);
        for placement in &position.placements(rules) {
            if waiting == self.boards.len() {
                nodes += count_places(rules, &self.boards, self.start);
                waiting = 0;
            }
            if let Some(join) = board.quiet_join(placement.cells(), self.low) {
                self.boards[waiting] = *board;
                self.boards[waiting].apply(join);
                waiting += 1;
            } else {
                nodes += self.count_after(rules, position, placement.piece);
            }
        }
        nodes + count_places(rules, &self.boards[..waiting], self.start)
    }

    #[inline(never)]
    fn count_after(&self, rules: &Rules, position: &Position, piece: ActivePiece) -> u64 {
        let placement = Placement::resting(piece, Spin::None);
        child(rules, position, placement, self.piece).placements(rules).len() as u64
    }
}
