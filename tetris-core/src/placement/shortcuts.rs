//! Fast paths for searches. Each does just what the rule would, or declines and changes nothing, and the
//! test below holds them equal to it.

use super::active::ActivePiece;
use super::list::Placement;
use super::position::Position;
use crate::action::Turn;
use crate::board::Board;
use crate::rules::Rules;
use crate::rules::randomizer::Dealt;
use crate::spin::Spin;

impl Position {
    /// [`Position::play_by_rule`] for a *quiet* lock, which only joins the cells and ends the combo. Most
    /// that a search plays are. Returns whether it was one.
    #[inline(always)]
    pub(super) fn play_quietly(&mut self, rules: &Rules, placement: Placement) -> bool {
        if placement.spin() != Spin::None || self.over.is_some() || !is_own(rules, &self.board) {
            return false;
        }
        let Some(join) = self.board.quiet_join(placement.cells(), quiet_height(rules)) else {
            return false;
        };
        self.board.apply(join);
        self.end_quiet_lock(rules, placement.uses_hold());
        true
    }

    /// All that a quiet lock does once its cells have joined the board.
    #[inline(always)]
    fn end_quiet_lock(&mut self, rules: &Rules, uses_hold: bool) {
        let top = self.board.top;
        if uses_hold {
            self.swap_hold();
        }
        self.tally.end_streak();
        self.end_lock();
        match self.take_next_after_lock(rules) {
            Some(dealt) => match enter_above(rules, top, dealt) {
                Some(piece) => self.active = Some(piece).into(),
                None => self.enter(rules, dealt),
            },
            None => self.active = None.into(),
        }
    }

    /// The position after any quiet lock, but for its cells, and the height that the stack must stay below for
    /// that to hold.
    #[inline]
    pub(super) fn after_quiet_lock(mut self, rules: &Rules, uses_hold: bool) -> (Self, u8) {
        self.end_quiet_lock(rules, uses_hold);
        let below_piece = self.active().map_or(u8::MAX, |piece| piece.cells().y() as u8);
        let is_usable = self.over.is_none() && is_own(rules, &self.board);
        (self, if is_usable { quiet_height(rules).min(below_piece) } else { 0 })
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
    enter_above(rules, board.top, dealt).filter(|_| is_own(rules, board))
}

/// [`enter_in_open_air`] for the rules' own board, with a stack this high.
#[inline]
fn enter_above(rules: &Rules, top: u8, dealt: Dealt) -> Option<ActivePiece> {
    // A piece that is dealt in its first state has its own index for a byte.
    let piece = ActivePiece::of(dealt, rules.pieces.get(usize::from(dealt.0))?.entry(0));
    (piece.cells().y() > top as i8).then(|| piece.lowered(rules.entry_drop().into()))
}

/// Whether the board has the rules' size, so that every entry is in bounds.
#[inline]
fn is_own(rules: &Rules, board: &Board) -> bool {
    [board.width, board.height] == [rules.board.width, rules.board.height]
}

/// A lock with no spin that completes no row is quiet if it leaves the stack lower than this.
#[inline]
pub(super) fn quiet_height(rules: &Rules) -> u8 {
    let below_cell = rules.top_out_cell().map_or(u8::MAX, |(_, y)| y as u8 + 1);
    let is_free = rules.clear_value(0, Spin::None) == (0, 0);
    if is_free { rules.board.visible_height.min(below_cell) } else { 0 }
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
            let mut expected = Vec::new();
            for placement in position.placements(rules).iter().chain(&position.hold_placements(rules)) {
                let (mut quick, mut by_rule) = (position, position);
                let lock = by_rule.play_by_rule(rules, placement.piece, placement.spin, placement.hold, None);
                prop_assert_eq!((quick.play(rules, placement), quick), (lock, by_rule));
                expected.push((placement, by_rule, lock));
            }
            let mut each = Vec::new();
            let placements = expected.iter().map(|played| played.0);
            position.play_each(rules, placements, |placement, after, lock| each.push((placement, *after, lock)));
            prop_assert_eq!(each, expected);
        }
    }
}
