//! Where a piece can go, and what happens when it locks there. No clock is involved.

mod active;
mod attack;
mod game_over;
mod list;
mod lock;
mod locking;
mod path;
mod perft;
mod position;
mod presses;
mod reach;
mod route;
mod spins;
#[cfg(feature = "serde")]
mod stored;
mod suppose;
mod tally;

pub use active::ActivePiece;
pub(crate) use active::LastMove;
pub(crate) use attack::surge_of;
pub use game_over::GameOver;
pub use list::{Placement, PlacementIter, Placements};
pub use lock::Lock;
pub(crate) use locking::{Tiled, lock};
pub use path::Path;
pub use perft::perft;
pub use position::{IllegalPlacement, Position};
pub use presses::{Press, Presses};
pub(crate) use tally::Tally;
