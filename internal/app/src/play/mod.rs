//! A game or a match, and how one is started.

mod recipe;
mod state;
mod undo;

pub use recipe::Recipe;

pub(crate) use state::Moment;
pub use state::Play;
pub use tetris_formats::save::MAX_WINS;
pub(crate) use undo::Rewinder;
pub use undo::UndoError;
