//! Where a piece can go, and what happens when it locks there. No clock is involved.

mod active;
mod list;
mod lock;
mod path;
mod perft;
mod position;
mod reach;

pub use active::ActivePiece;
pub(crate) use active::LastMove;
pub use list::{Placement, PlacementIter, Placements};
pub use lock::{GameOver, Lock};
pub(crate) use lock::{Tally, lock};
pub use path::Path;
pub use perft::perft;
pub use position::{IllegalPlacement, Position};
