//! What a player can set.

use tetris_core::Handling;

use super::bindings::Bindings;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub name: String,
    pub handling: Handling,
    pub play: PlaySettings,
    pub bindings: Bindings,
    pub window: WindowSettings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlaySettings {
    /// In seconds.
    pub countdown: u16,
    pub ghost: bool,
    /// How long a hard drop is ignored after a lock by timer, in milliseconds.
    pub drop_guard: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowSettings {
    /// 0 to 100.
    pub volume: u8,
    pub muted: bool,
    pub colour_blind: bool,
    pub reduced_motion: bool,
}
