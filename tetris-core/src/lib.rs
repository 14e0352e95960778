#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(feature = "simd", deny(unsafe_code))]
#![cfg_attr(not(feature = "simd"), forbid(unsafe_code))]
#![deny(missing_docs, missing_debug_implementations, unnameable_types)]

#[cfg(feature = "alloc")]
extern crate alloc;

// Vocabulary.
mod board;
mod cells;
mod checksum;
mod piece;
mod random;
mod stack;
mod time;

// Each layer from here on imports only from those above it.
pub mod rules;

mod placement;

mod game;

pub mod bot;
#[cfg(feature = "alloc")]
pub mod fumen;
#[cfg(feature = "alloc")]
pub mod replay;
#[cfg(feature = "serde")]
mod stored;
mod versus;

pub use board::{Board, BoardSizeError, Rows};
pub use cells::Cells;
pub use game::{
    Event, EventKind, Game, GarbageError, Handling, Input, Mode, Setup, SetupError, SupplyError,
};
pub use piece::{Action, Piece, Spin, Turn};
pub use placement::{
    ActivePiece, GameOver, IllegalPlacement, Lock, Path, Placement, PlacementIter, Placements,
    Position, perft,
};
#[doc(inline)]
pub use rules::Rules;
pub use stack::{ParseStackError, Stack, Tile};
pub use time::{Clock, TickRate};
pub use versus::{Match, Outcome, Player};
