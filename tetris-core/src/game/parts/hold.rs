//! The held piece.

use crate::checksum::{Checksum, Tag};
use crate::piece::Piece;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hold {
    piece: Option<Piece>,
    /// Whether hold has been used since the last lock.
    is_used: bool,
    /// Whether the held piece is played when a supplied queue runs out.
    plays_last: bool,
}

impl Hold {
    pub(crate) fn new(piece: Option<Piece>, plays_last: bool) -> Self {
        Self { piece, is_used: false, plays_last }
    }

    pub(crate) fn plays_last(&self) -> bool {
        self.plays_last
    }

    /// The piece to play now that the queue has run out, if there is one.
    pub(crate) fn take_last(&mut self) -> Option<Piece> {
        let piece = self.piece.take_if(|_| self.plays_last)?;
        self.is_used = true;
        Some(piece)
    }

    #[inline]
    pub(crate) fn piece(&self) -> Option<Piece> {
        self.piece
    }

    #[inline]
    pub(crate) fn is_used(&self) -> bool {
        self.is_used
    }

    /// Takes a piece in, and gives the one that was there.
    #[inline]
    pub(crate) fn swap(&mut self, piece: Piece) -> Option<Piece> {
        self.is_used = true;
        self.piece.replace(piece)
    }

    #[inline(always)]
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

#[cfg(feature = "serde")]
impl Hold {
    pub(crate) fn store(&self, form: &mut crate::game::form::GameForm) {
        let Self { piece, is_used, plays_last } = *self;
        (form.hold, form.hold_used, form.last_from_hold) = (piece, is_used, plays_last);
    }

    pub(crate) fn restore(form: &crate::game::form::GameForm) -> Self {
        Self { piece: form.hold, is_used: form.hold_used, plays_last: form.last_from_hold }
    }
}
