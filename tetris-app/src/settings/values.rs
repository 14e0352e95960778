//! What a player can set.

use tetris_core::Handling;

use super::bindings::Bindings;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub name: String,
    pub handling: Handling,
    pub bindings: Bindings,
    pub window: WindowSettings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowSettings {
    /// 0 to 100.
    pub volume: u8,
    pub muted: bool,
    pub colour_blind: bool,
    pub reduced_motion: bool,
}
