//! What every workload gives to be counted.

/// A workload that has been prepared. Only running it is counted.
pub type Job = Box<dyn FnOnce() -> u64>;
