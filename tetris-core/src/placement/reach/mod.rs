//! Finds every place that a piece can reach, working on whole sets of places at once.
//!
//! A place is the bottom left corner of the piece's box, and a set of places is a plane of bits.
//!
//! | File | Holds |
//! |---|---|
//! | `flood`, `turning` | The algorithm, written once for any kind of plane |
//! | `plane`, `avx2/vectors` | The kinds of plane |
//! | `backend`, `avx2` | Running a search with one kind of processor's planes |
//! | `searches` | Choosing the processor, the size of plane, and the faster code for SRS |
//!
//! The tests check it against a slow, obvious search that moves one piece at a time.

#[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod avx2;
mod backend;
mod flood;
mod places;
mod plane;
mod searches;
mod task;
mod turning;
mod unroll;

pub(super) use places::Places;
pub(super) use searches::{best_last_move, resting_places};
