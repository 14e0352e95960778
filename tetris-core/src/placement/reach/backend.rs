//! Running a search with one kind of processor's planes.

use super::plane::{Lanes, Plane};
use crate::board::Board;
use crate::placement::active::ActivePiece;
use crate::rules::Rules;

/// A kind of processor.
pub(super) trait Backend: Copy {
    /// Runs a search in a function of its own, compiled for this processor.
    fn run<S: Search>(
        self,
        rules: &Rules,
        board: &Board,
        start: ActivePiece,
        search: S,
    ) -> S::Found;
}

/// A backend's planes, of 16 rows, at least 32, and 48.
pub(super) trait Planes {
    type Low: Plane;
    type Middle: Plane;
    type Tall: Plane;
}

/// A question about where a piece can go, from a start that is in bounds.
pub(super) trait Search: Copy {
    type Found;

    /// It must be `#[inline(always)]`, to be compiled for the backend's processor.
    fn run<P: Planes>(
        self,
        backend: impl Backend,
        rules: &Rules,
        board: &Board,
        start: ActivePiece,
    ) -> Self::Found;
}

/// Any processor.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Backend for Portable {
    #[inline(never)]
    fn run<S: Search>(
        self,
        rules: &Rules,
        board: &Board,
        start: ActivePiece,
        search: S,
    ) -> S::Found {
        search.run::<Self>(self, rules, board, start)
    }
}

impl Planes for Portable {
    type Low = Lanes<16>;
    type Middle = Lanes<48>;
    type Tall = Lanes<48>;
}
