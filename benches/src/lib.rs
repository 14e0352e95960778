//! The engines and workloads that the benchmarks share.

pub mod clears;
pub mod engines;
pub mod positions;
pub mod recordings;
pub mod workloads;
