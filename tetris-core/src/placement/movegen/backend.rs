//! Running a search with one kind of vector.

use super::plane::Plane;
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

/// A backend's planes, of 16 rows and of 48.
pub(super) trait Planes {
    type Window: Plane;
    type Whole: Plane;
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
