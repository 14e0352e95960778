//! The parts of a game's state. None of them knows the `Game`.
//!
//! A part's `add_to` and `store` name every one of its fields, with no `..`. So a new field that is
//! left out of the checksum or of the stored form fails to compile.

#![deny(unused_variables)]

pub(super) mod auto_repeat;
pub(super) mod buttons;
pub(super) mod charger;
pub(super) mod dig;
pub(super) mod entry_delay;
pub(super) mod falling;
pub(super) mod garbage;
pub(super) mod gravity;
pub(super) mod hold;
pub(super) mod lock_delay;
pub(super) mod progress;
pub(super) mod queue;
pub(super) mod sampler;
pub(super) mod stall;
pub(super) mod time;
pub(super) mod timer;
pub(super) mod timers;
