//! Views drawn into a buffer and read back as text.

mod boards;
mod colours;
mod panels;
mod samples;
mod sizes;
