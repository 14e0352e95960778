//! The module that reads and writes the games' files. Its parsers are larger than the whole engine.

mod replays;
mod rules;
mod saves;
mod tetrio;
