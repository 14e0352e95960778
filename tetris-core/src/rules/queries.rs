//! What the rules say about pieces and actions.

use super::declarations::Rules;
use super::options::{HardDrop, SoftDrop};
use super::shapes::Shapes;
use crate::action::{Action, Effect, Turn};
use crate::cells::Cells;
use crate::piece::Piece;

impl Rules {
    /// Whether these rules have the action at all.
    #[inline]
    pub fn allows(&self, action: Action) -> bool {
        match action.effect() {
            Effect::Shift(_) | Effect::SoftDrop => true,
            Effect::Turn(turn) => self.allows_turn(turn),
            Effect::HardDrop => self.hard_drop() != HardDrop::Off,
            Effect::Hold => self.hold(),
        }
    }

    /// A piece's states, clockwise, as offsets from its origin. Draw the first for a held piece.
    pub fn states(&self, piece: Piece) -> &[Cells] {
        self.shapes(piece).states.as_slice()
    }

    /// Whether the last drop of a path locks the piece by itself.
    pub(crate) fn drop_locks(&self) -> bool {
        match self.hard_drop() {
            HardDrop::Off => self.soft_drop() == SoftDrop::Step,
            HardDrop::Lock => true,
            HardDrop::Freeze => false,
        }
    }

    #[inline]
    pub(crate) fn allows_turn(&self, turn: Turn) -> bool {
        self.dealing.turns.has(turn)
    }

    #[inline]
    pub(crate) fn shapes(&self, piece: Piece) -> &Shapes {
        &self.pieces[piece.index()]
    }
}
