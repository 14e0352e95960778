//! The piece in play, and the phase of the game.

use crate::checksum::Checksum;
use crate::placement::{ActivePiece, GameOver, LastMove};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// The player moves the piece.
    Falling,
    /// The piece ignores input until it locks.
    Frozen,
    /// The next piece has yet to enter.
    Waiting,
    Over(GameOver),
}

impl Phase {
    pub(crate) fn add_to(self, sum: &mut Checksum) {
        sum.add([match self {
            Self::Falling => 0,
            Self::Frozen => 1,
            Self::Waiting => 2,
            Self::Over(reason) => 3 + reason as u64,
        }]);
    }
}

/// The piece in play. It is [`Falling::NONE`] when there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Falling {
    pub(crate) piece: ActivePiece,
    pub(crate) last_move: LastMove,
    /// Whether it rests on the floor or the stack. It follows from the piece and the board.
    pub(crate) grounded: bool,
}

impl Falling {
    pub(crate) const NONE: Self = Self::in_air(ActivePiece::BLANK, LastMove::Other);

    #[inline(always)]
    pub(crate) const fn in_air(piece: ActivePiece, last_move: LastMove) -> Self {
        Self { piece, last_move, grounded: false }
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let Self { piece, last_move, grounded: _ } = *self;
        sum.add_piece(Some(piece.piece()));
        sum.add([
            piece.facing().into(),
            piece.cells().x() as u64,
            piece.cells().y() as u64,
            last_move as u64,
        ]);
    }
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::string::String;

    use super::{ActivePiece, Falling, LastMove};
    use crate::board::Board;
    use crate::forms::impossible::possible;
    use crate::game::form::FallingForm;
    use crate::rules::{BlockOut, Rules};

    impl Falling {
        /// The form's timers are left for their owners to fill in.
        pub(crate) fn store(&self, rules: &Rules) -> FallingForm {
            let Self { piece, last_move, grounded: _ } = *self;
            FallingForm {
                piece: piece.piece(),
                state: piece.facing(),
                origin: piece.origin(rules),
                turned: last_move != LastMove::Other,
                last_kick: last_move == LastMove::LastKick,
                has_been_grounded: false,
                lowest: 0,
                resets: 0,
                lock_timer: 0,
                stalled: 0,
            }
        }

        pub(crate) fn restore(
            form: &FallingForm,
            rules: &Rules,
            board: &Board,
        ) -> Result<Self, String> {
            let shapes = rules.shapes(form.piece);
            let cells = shapes.state(form.state).offset(form.origin.0.into(), form.origin.1.into());
            possible(form.state < shapes.states.len() && !board.out_of_bounds(cells), "piece")?;
            possible(!board.coincides(cells) || rules.block_out() == BlockOut::Lock, "overlap")?;
            let last_move = match (form.turned, form.last_kick) {
                (false, _) => LastMove::Other,
                (true, false) => LastMove::Turn,
                (true, true) => LastMove::LastKick,
            };
            let piece = ActivePiece::new(form.piece, form.state, cells);
            Ok(Self { piece, last_move, grounded: board.supports(cells) })
        }
    }
}
