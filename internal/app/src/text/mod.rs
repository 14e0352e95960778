//! Text that comes from people, and text that goes back to them.

mod read;
mod show;

pub use read::{read_file, read_from};
pub(crate) use show::{capitalised, tenths_time};
pub use show::{clock_time, describe, local_time, rules_name};
pub use tetris_formats::internal::wording::{shortened, unknown};
pub use tetris_formats::text::{LARGE, SMALL, is_command, printable};
