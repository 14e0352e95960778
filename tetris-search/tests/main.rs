//! The crate's tests, as one program, which is much quicker to build than one for each file.

mod answers;
mod bot;
mod goals;
mod review;
mod solve;
