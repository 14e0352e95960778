//! The held piece.

use crate::checksum::Checksum;
use crate::piece::Piece;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hold {
    piece: Option<Piece>,
    /// Whether hold has been used since the last lock.
    is_used: bool,
}

impl Hold {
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
        let Self { piece, is_used } = *self;
        sum.add_piece(piece);
        sum.add([is_used.into()]);
    }
}

#[cfg(feature = "serde")]
impl Hold {
    pub(crate) fn store(&self, form: &mut crate::game::form::GameForm) {
        let Self { piece, is_used } = *self;
        (form.hold, form.hold_used) = (piece, is_used);
    }

    pub(crate) fn restore(form: &crate::game::form::GameForm) -> Self {
        Self { piece: form.hold, is_used: form.hold_used }
    }
}
