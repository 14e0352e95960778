//! A game or a match, and how one is started.

mod recipe;
mod state;
mod steps;
mod undo;

pub use recipe::Recipe;

pub(crate) use state::Fingerprint;
pub use state::Play;

pub(crate) use undo::Rewinder;
pub use undo::UndoError;
