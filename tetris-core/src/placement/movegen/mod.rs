//! Finds every place that a piece can reach, working on whole sets of places at once.
//!
//! A place is the bottom left corner of the piece's box, and a set of places is a plane of bits. A
//! search first tries a window of 16 rows at the top of the stack. Only if the piece could leave that
//! window does it search the whole board.
//!
//! | File | Holds |
//! |---|---|
//! | `flood`, `turning`, `cornered` | The algorithm, written once for any kind of plane |
//! | `task` | Which rows a search must cover |
//! | `plane`, `stacked` | The few operations of a plane, and taller planes made of shorter ones |
//! | `vectors/` | Each processor's vector, and all of the crate's unsafe code |
//! | `backend` | Running a search with one kind of vector |
//! | `searches` | Choosing the processor, the size of plane, and the faster code for SRS |
//!
//! The tests check it against a slow, obvious search that moves one piece at a time.

mod backend;
mod cornered;
mod flood;
mod places;
mod plane;
mod searches;
#[allow(dead_code, reason = "the portable planes are not stacked")]
mod stacked;
mod task;
mod turning;
mod unroll;
#[cfg_attr(feature = "simd", allow(unsafe_code))]
mod vectors;

pub(super) use places::Places;
pub(super) use searches::{best_last_move, count_places, resting_places};
pub(super) use task::sky_rows;
