//! A game or a match, and how one is started.

mod recipe;
mod state;

pub use recipe::Recipe;
pub(crate) use recipe::fresh_seed;
pub(crate) use state::Moment;
pub use state::Play;
