//! The backend for x86-64 processors with AVX2. This folder has all of the crate's unsafe code.

mod vectors;

use super::backend::{Backend, Planes, Search};
use crate::board::Board;
use crate::placement::active::ActivePiece;
use crate::rules::Rules;
use vectors::Vectors;

cpufeatures::new!(support, "avx2", "bmi1", "bmi2", "popcnt");

/// Proof that the processor has every feature that `run` enables.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        support::get().then_some(Self(()))
    }
}

impl Backend for Avx2 {
    #[inline(always)]
    fn run<S: Search>(
        self,
        rules: &Rules,
        board: &Board,
        start: ActivePiece,
        search: S,
    ) -> S::Found {
        // SAFETY: `self` is the proof.
        unsafe { run(self, rules, board, start, search) }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
#[inline(never)]
fn run<S: Search>(
    proof: Avx2,
    rules: &Rules,
    board: &Board,
    start: ActivePiece,
    search: S,
) -> S::Found {
    search.run::<VectorPlanes>(proof, rules, board, start)
}

/// It is private, so only a search inside `run` can reach the vectors.
struct VectorPlanes;

impl Planes for VectorPlanes {
    type Low = Vectors<1>;
    type Middle = Vectors<2>;
    type Tall = Vectors<3>;
}
