//! How much a search may think.

use std::time::{Duration, Instant};

/// How much one call of [`Search::think`](super::Search::think) may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(Limit);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Limit {
    Nodes(u64),
    Time(Duration),
}

impl Budget {
    /// About this many placements are tried. The result is then the same on every run and every
    /// processor, though it may change between releases. No clock is read, so it works in a browser.
    pub const fn nodes(nodes: u64) -> Self {
        Self(Limit::Nodes(nodes))
    }

    /// About this much time. The result depends on the machine, and on what else it is doing.
    pub const fn time(time: Duration) -> Self {
        Self(Limit::Time(time))
    }
}

/// Measures the use of a budget, in nodes or in nanoseconds.
pub(super) enum Meter {
    Nodes { first: u64, limit: u64 },
    Time { start: Instant, limit: u64 },
}

impl Meter {
    /// `nodes` is the search's count so far, here and below.
    pub(super) fn start(budget: Budget, nodes: u64) -> Self {
        match budget.0 {
            Limit::Nodes(limit) => Self::Nodes { first: nodes, limit },
            Limit::Time(time) => Self::Time { start: Instant::now(), limit: nanoseconds(time) },
        }
    }

    pub(super) fn left(&self, nodes: u64) -> u64 {
        match *self {
            Self::Nodes { first, limit } => limit.saturating_sub(nodes - first),
            Self::Time { start, limit } => limit.saturating_sub(nanoseconds(start.elapsed())),
        }
    }
}

fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}
