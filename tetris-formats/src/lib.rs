#![doc = include_str!("../README.md")]
#![deny(missing_docs)]
#![forbid(unsafe_code)]

pub mod board;
mod error;
#[doc(hidden)]
pub mod internal;
pub mod replay;
pub mod rules;
pub mod save;
pub mod script;
pub mod tbp;
pub mod tetrio;
pub mod text;

pub use error::Error;
