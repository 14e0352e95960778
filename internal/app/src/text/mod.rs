//! Text that comes from people, and text that goes back to them.

mod mistake;
mod read;
mod show;
mod suggest;
pub(crate) mod toml;
mod values;

pub use mistake::Mistake;
pub(crate) use read::check_size;
pub use read::{LARGE, SMALL, decode, read_file, read_from};
pub(crate) use show::{capitalised, tenths_time};
pub use show::{clock_time, describe, is_command, local_time, printable, rules_name, shortened};
pub use suggest::unknown;
