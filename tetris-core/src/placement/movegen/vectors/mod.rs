//! Each processor's vector. Without the `simd` feature there is only the portable one.

use super::backend::{Backend, Planes, Search};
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
use portable as own;

#[allow(dead_code, reason = "some targets use only part of it, or only test with it")]
mod portable;

/// Declares a backend that needs no feature beyond those of the target.
macro_rules! backend {
    ($(#[$doc:meta])* $name:ident, $planes:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(in crate::placement) struct $name;

        impl Backend for $name {
            #[inline(never)]
            fn run<S: Search>(self, rules: &Rules, board: &Board, start: ActivePiece, search: S) -> S::Found {
                search.run::<Self>(self, rules, board, start)
            }
        }

        impl Planes for $name {
            type Window = $planes::Window;
            type Whole = $planes::Whole;
        }
    };
}

backend! {
    /// Every processor of the target that the crate is built for.
    Baseline, own
}

#[cfg(test)]
backend!(Portable, portable);
