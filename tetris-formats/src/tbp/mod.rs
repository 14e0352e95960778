//! The messages of the Tetris Bot Protocol. Each is one line of JSON, which `to_string` writes.
//!
//! ```
//! use tetris_formats::tbp::{Reply, Request};
//!
//! assert_eq!(Request::Stop {}.to_string(), r#"{"type":"stop"}"#);
//! assert_eq!(Reply::parse(br#"{"type": "ready"}"#), Ok(Reply::Ready {}));
//! ```

mod lines;
mod messages;
mod moves;
mod start;

pub use lines::{MAX_LINE, lines};
pub use messages::{MoveInfo, Reply, Request};
pub use moves::{Move, first_legal};
pub use start::{Randomizer, Start, check_rules, queue};
