//! A hint to the compiler.

/// Marks the branch that calls it as seldom taken, so that the usual one is laid out straight.
/// It stands in for `core::hint::cold_path`, which needs Rust 1.95.
#[cold]
#[inline(always)]
pub(crate) const fn cold_path() {}
