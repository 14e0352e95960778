//! The timed game.
//!
//! `parts` has its state. Each part owns its fields, its deadline, its stored form and its words of
//! the checksum. `state` puts the parts together, and the other files say how they act on each other.

mod actions;
mod charged;
mod checksum;
mod controls;
mod dig;
mod edits;
mod event;
#[cfg(feature = "serde")]
mod form;
mod garbage;
mod handling;
mod input;
mod input_error;
mod lifecycle;
mod mode;
mod parts;
mod placing;
mod read;
mod readings;
mod repeat;
mod sampled;
mod setup;
mod state;
#[cfg(feature = "serde")]
mod stored;
mod supply;
mod timing;
mod zen;

pub use event::{Event, EventKind};
pub use handling::Handling;
pub use input::Input;
pub use input_error::InputError;
pub use mode::Mode;
pub(crate) use readings::Readings;
pub use setup::{Setup, SetupError};
pub use state::Game;
