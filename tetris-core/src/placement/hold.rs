//! Hold. A game and a position share this rule.

use crate::checksum::{Checksum, Tag};
use crate::piece::Piece;
use crate::rules::Rules;
use crate::rules::randomizer::Dealt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Hold {
    pub(crate) piece: Option<Piece>,
    /// Whether hold has been used since the last lock.
    pub(crate) is_used: bool,
    /// Whether the held piece is played when a supplied queue runs out.
    pub(crate) plays_last: bool,
}

impl Hold {
    /// Hold works once between locks.
    #[inline]
    pub(crate) fn is_allowed(&self, rules: &Rules) -> bool {
        rules.hold() && !self.is_used
    }

    /// Takes a piece in, and gives the one that comes in its place: the one that was held, which enters in
    /// state 0, or else the `next`.
    #[inline]
    pub(crate) fn swap(
        &mut self,
        piece: Piece,
        next: impl FnOnce() -> Option<Dealt>,
    ) -> Option<Dealt> {
        self.is_used = true;
        self.piece.replace(piece).map(|held| Dealt::new(held, 0)).or_else(next)
    }

    /// The piece to play now that the queue has run out, if there is one.
    #[inline]
    pub(crate) fn take_last(&mut self) -> Option<Dealt> {
        let piece = self.piece.take_if(|_| self.plays_last)?;
        self.is_used = true;
        Some(Dealt::new(piece, 0))
    }

    #[inline]
    pub(crate) fn note_lock(&mut self) {
        self.is_used = false;
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let Self { piece, is_used, plays_last } = *self;
        sum.add_piece(piece);
        sum.add([is_used.into()]);
        sum.add_tagged(Tag::LastFromHold, [plays_last.into()]);
    }
}
