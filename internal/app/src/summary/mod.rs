//! A game in words and figures: beside its board, and when it is over.

mod best;
mod callout;
mod figures;
mod finesse;
mod names;
mod results;
mod splits;
mod stats;

pub(crate) use best::Best;
pub(crate) use callout::Callout;
pub(crate) use figures::board_view;
pub(crate) use names::game_name;
pub(crate) use results::results;
pub(crate) use splits::Splits;
pub(crate) use stats::Stats;
