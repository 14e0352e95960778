//! The placements that a player can reach at a given tapping speed, with the clock running.
//!
//! The search steps *groups* from beat to beat. A group is a set of places in one row that share
//! their timers, so a shift or a fall moves them all at once.

mod beats;
mod bound;
mod field;
mod forecast;
mod found;
mod group;
mod inputs;
mod list;
mod log;
mod opening;
mod passing_time;
mod route;
mod search;
mod steps;

pub use beats::Pace;
pub use inputs::TimedInputs;
pub use list::PacedPlacements;
