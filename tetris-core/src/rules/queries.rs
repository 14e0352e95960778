//! What the rules say about pieces and actions.

use super::declarations::Rules;
use super::kicks::Kicks;
use super::options::{Buttons, HardDrop, SoftDrop};
use super::shapes::Shapes;
use crate::action::{Action, Effect, Turn};
use crate::cells::Cells;
use crate::piece::Piece;

impl Rules {
    /// Whether clearing rows sends garbage.
    #[inline]
    pub fn has_attack(&self) -> bool {
        self.attack().iter().any(|&rows| rows > 0)
    }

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

    /// The origin at which a piece enters in state 0, 1 and so on.
    #[doc(alias = "spawn")]
    pub fn entries(&self, piece: Piece) -> &[(i8, i8)] {
        self.shapes(piece).entries.as_slice()
    }

    /// The kicks of a turn from `state`: the offsets that are tried, in order, if the piece cannot
    /// turn in place. A state that the piece lacks has none.
    #[doc(alias = "wall kick")]
    pub fn kicks(
        &self,
        piece: Piece,
        turn: Turn,
        state: u8,
    ) -> impl Iterator<Item = (i8, i8)> + use<> {
        self.shapes(piece).kicks[turn as usize]
            .get(usize::from(state))
            .unwrap_or(&Kicks::NONE)
            .iter()
    }

    /// Whether the last drop of a path locks the piece by itself.
    pub(crate) fn drop_locks(&self, freezing_locks: bool) -> bool {
        match (self.hard_drop(), self.soft_drop()) {
            (HardDrop::Lock, _) | (HardDrop::Off, SoftDrop::Step) => true,
            (HardDrop::Freeze, _) | (HardDrop::Off, SoftDrop::Freeze) => freezing_locks,
            (HardDrop::Sonic, _) | (HardDrop::Off, SoftDrop::Move) => false,
        }
    }

    /// As many of these rows as may rise at once.
    pub(crate) fn capped_garbage(&self, rows: u32) -> u32 {
        if self.garbage_cap() == 0 { rows } else { rows.min(self.garbage_cap().into()) }
    }

    /// Whether a beat or a frame shifts the piece before it turns it, as the NES does.
    pub(crate) fn shifts_before_turn(&self) -> bool {
        self.buttons() == Buttons::Sampled
    }

    #[inline]
    pub(crate) fn allows_turn(&self, turn: Turn) -> bool {
        self.dealing.turns.has(turn)
    }

    /// Whether this kind of piece can ever spin.
    #[inline]
    pub(crate) fn may_spin(&self, piece: Piece) -> bool {
        self.all_spins() | (piece == Piece::T && self.t_spins())
    }

    #[inline]
    pub(crate) fn shapes(&self, piece: Piece) -> &Shapes {
        &self.pieces[piece.index()]
    }
}
