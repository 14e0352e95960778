//! Fast paths for searches. Each does just what the rule would, or declines and changes nothing, and the
//! test below holds them equal to it.

use super::active::ActivePiece;
use super::list::Placement;
use super::position::Position;
use crate::action::Turn;
use crate::board::Board;
use crate::cells::Cells;
use crate::rules::Rules;
use crate::rules::randomizer::Dealt;
use crate::spin::Spin;

impl Position {
    /// [`Position::lock_by_rule`] for a *quiet* lock, which only joins the cells and ends the combo. Most
    /// that a search plays are. Returns whether it was one.
    #[inline(always)]
    pub(super) fn lock_quietly(&mut self, rules: &Rules, placement: Placement) -> bool {
        let is_quiet = placement.spin() == Spin::None
            && join_if(&mut self.board, placement.cells(), |top| is_quiet(rules, top));
        if is_quiet {
            self.tally.end_streak();
            self.end_lock();
            match self.take_next_after_lock(rules) {
                Some(dealt) => self.enter_quickly(rules, dealt),
                None => self.active = None.into(),
            }
        }
        is_quiet
    }

    /// [`Position::enter`].
    #[inline(always)]
    pub(super) fn enter_quickly(&mut self, rules: &Rules, dealt: Dealt) {
        match enter_in_open_air(rules, &self.board, dealt) {
            Some(piece) => self.active = Some(piece).into(),
            None => self.enter(rules, dealt),
        }
    }
}

/// [`ActivePiece::enter`].
#[inline(always)]
pub(crate) fn enter_quickly(
    rules: &Rules,
    board: &Board,
    dealt: Dealt,
    turn: Option<Turn>,
    combo: u32,
) -> Option<ActivePiece> {
    match enter_in_open_air(rules, board, dealt) {
        Some(piece) if turn.is_none() => Some(piece),
        _ => ActivePiece::enter(rules, board, dealt, turn, combo),
    }
}

/// [`ActivePiece::enter`] for a piece in its first state, clear above the stack.
#[inline(always)]
pub(super) fn enter_in_open_air(rules: &Rules, board: &Board, dealt: Dealt) -> Option<ActivePiece> {
    // A piece that is dealt in its first state has its own index for a byte.
    let piece = ActivePiece::of(dealt, rules.pieces.get(usize::from(dealt.0))?.entry(0));
    // Every entry is in bounds on the rules' own board.
    let is_own = [board.width, board.height] == [rules.board.width, rules.board.height];
    (piece.cells().y() > board.top as i8 && is_own)
        .then(|| piece.lowered(rules.entry_drop().into()))
}

/// Whether a lock with no spin that completes no row, and leaves the stack this high, is quiet.
#[inline(always)]
pub(super) fn is_quiet(rules: &Rules, top: u8) -> bool {
    let has_top_rules = || rules.hidden_cells_vanish() || rules.lock_out() || rules.top_row_out();
    (top < rules.board.visible_height || !has_top_rules())
        && rules.top_out_cell().is_none_or(|(_, y)| top as i8 <= y)
        && rules.clear_value(0, Spin::None) == (0, 0)
}

/// Joins the cells to the board, if they complete no row and the stack's new height is allowed. Returns
/// whether it did.
#[inline(always)]
pub(super) fn join_if(board: &mut Board, cells: Cells, allows: impl FnOnce(u8) -> bool) -> bool {
    let top = board.top.max(cells.y() as u8 + cells.rows());
    let joins = !board.is_row_completed_by(cells) && allows(top);
    if joins {
        board.join(cells);
    }
    joins
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::strategies::{config, game, moves, wander};

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn a_quiet_lock_and_the_entry_after_it_equal_the_rule(game in game(), moves in moves()) {
            let game = wander(game, &moves);
            let (rules, position) = (game.rules(), game.position());
            for placement in &position.placements(rules) {
                let (mut quick, mut by_rule) = (position, position);
                let lock = by_rule.lock_by_rule(rules, placement, None);
                prop_assert_eq!((quick.play(rules, placement), quick), (lock, by_rule));
            }
        }
    }
}
