//! Each processor's vector. Without the `simd` feature there is only the portable one.

use super::backend::{Backend, Planes, Search};
use super::stacked::{Three, Two};
use crate::board::Board;
use crate::placement::active::ActivePiece;
use crate::rules::Rules;

#[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
pub(super) mod avx2;

// `own` is the vector that every processor of the target has.
#[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
#[path = "sse2.rs"]
mod own;
#[cfg(all(
    feature = "simd",
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
#[path = "neon.rs"]
mod own;
#[cfg(all(feature = "simd", target_arch = "wasm32", target_feature = "simd128"))]
#[path = "wasm.rs"]
mod own;
#[cfg(not(all(
    feature = "simd",
    any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
        all(target_arch = "wasm32", target_feature = "simd128"),
    )
)))]
#[path = "portable.rs"]
mod own;

/// Every processor of the target that the crate is built for.
#[derive(Clone, Copy)]
pub(in crate::placement) struct Baseline;

impl Backend for Baseline {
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

impl Planes for Baseline {
    type Window = Two<own::Rows>;
    type Whole = Three<Two<own::Rows>>;
}
