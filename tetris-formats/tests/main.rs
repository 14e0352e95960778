//! The crate's tests, as one program, which is much quicker to build than one for each file.

mod boards;
mod files;
mod rules_files;
mod tetrio;
