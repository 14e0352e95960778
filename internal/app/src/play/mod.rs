//! A game or a match, and how one is started.

mod recipe;
mod series;
mod state;
mod stored;
mod undo;

pub use recipe::Recipe;
pub(crate) use recipe::fresh_seed;
pub use series::MAX_WINS;
pub(crate) use state::Moment;
pub use state::Play;
pub(crate) use undo::Rewinder;
pub use undo::UndoError;
