//! How much a search may think.

use std::time::Duration;

use super::clock::stopwatch;

/// How much one call of [`Search::think`](super::Search::think) may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(Limit);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Limit {
    Nodes(u64),
    Time(Duration),
}

impl Budget {
    /// About this many nodes. A node is a placement that is tried for attack, or as much work for another
    /// goal. The result is the same on every run and every processor, though it may change between releases.
    /// No clock is read, so it works in a browser.
    pub const fn nodes(nodes: u64) -> Self {
        Self(Limit::Nodes(nodes))
    }

    /// About this much time. The result depends on the machine, and on what else it is doing.
    ///
    /// On `wasm32-unknown-unknown` the clock is JavaScript's, which needs the feature `js`.
    pub const fn time(time: Duration) -> Self {
        Self(Limit::Time(time))
    }

    /// Starts to spend it, when the search has tried `first` nodes. Given a later count, the result tells
    /// what is left, in nodes or in nanoseconds.
    pub(super) fn meter(self, first: u64) -> impl Fn(u64) -> u64 {
        let elapsed = matches!(self.0, Limit::Time(_)).then(stopwatch);
        move |nodes| match self.0 {
            Limit::Nodes(limit) => limit.saturating_sub(nodes - first),
            Limit::Time(time) => {
                let left = time.saturating_sub(elapsed.as_ref().map_or(time, |elapsed| elapsed()));
                left.as_nanos().try_into().unwrap_or(u64::MAX)
            }
        }
    }
}
