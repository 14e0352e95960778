//! Fumen, version 115: the text in which players share boards.
//!
//! ```
//! use tetris_core::fumen::{self, Page};
//!
//! let text = fumen::encode([Page::new("GGG....GGG".parse()?).with_comment("I here")])?;
//! let pages = fumen::decode(&text).collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(pages[0].stack().to_string(), "GGG....GGG\n");
//! assert_eq!(pages[0].comment(), "I here");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Functions here are `inline` so that only a program which calls them pays to compile them.

mod comment;
mod decode;
mod digits;
mod encode;
mod field;
mod page;
mod quiz;

pub use decode::{DecodeError, chosen_page, decode};
pub use encode::{EncodeError, encode, encode_replay, pages_too_high};
pub use page::Page;
