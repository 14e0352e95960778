//! Drills: short exercises, each judged as it is played. They are never saved, recorded or ranked.

mod choice;
mod dice;
mod finesse;
mod opener;
mod perfect;
mod puzzle;
mod run;

pub use choice::{DrillChoice, DrillKind, LEVELS, OPENERS};
pub(crate) use perfect::{level_of, pieces_at};
pub(crate) use run::Drill;
