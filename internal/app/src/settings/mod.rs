//! settings.toml: key bindings, handling, the player's name and the window's options.

mod bindings;
mod edit;
mod file;
mod parse;
mod values;

pub use bindings::{Bindings, Control};
pub use parse::DEFAULT_FILE;
pub(crate) use parse::{
    DEAD_ZONES, MAX_COUNTDOWN, MAX_DROP_GUARD, MAX_KEYS, MAX_MILLIS, MAX_SOFT_DROP,
    MAX_SOFT_DROP_FLOOR,
};
pub use values::{PlaySettings, Settings, WindowSettings};
