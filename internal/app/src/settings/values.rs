//! What a player can set.

use tetris_core::rules::Preset;
use tetris_core::{Handling, Rules};

use super::bindings::Bindings;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub name: String,
    pub handling: Handling,
    /// The same, but for what `[league]` sets.
    pub(crate) league_handling: Handling,
    pub play: PlaySettings,
    /// The name of the theme, or "auto" for the one that suits each preset.
    pub theme: String,
    pub bindings: Bindings,
    /// How far a stick or trigger moves before it counts, in percent.
    pub dead_zone: u16,
    pub window: WindowSettings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlaySettings {
    /// In seconds.
    pub countdown: u16,
    pub ghost: bool,
    /// For each of `Preset::ALL`, what stands in place of `ghost`.
    pub(crate) ghost_by_preset: [Option<bool>; Preset::ALL.len()],
    /// How long a hard drop is ignored after a lock by timer, in milliseconds.
    pub drop_guard: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowSettings {
    /// These two are from 0 to 100.
    pub volume: u8,
    pub music_volume: u8,
    pub muted: bool,
    pub colour_blind: bool,
    pub reduced_motion: bool,
}

impl Settings {
    pub fn handling_under(&self, rules: &Rules) -> Handling {
        if Preset::of(rules) == Some(Preset::League) { self.league_handling } else { self.handling }
    }
}

impl PlaySettings {
    /// Custom rules have no preset.
    pub fn shows_ghost(&self, preset: Option<Preset>) -> bool {
        preset.and_then(|preset| self.ghost_by_preset[preset as usize]).unwrap_or(self.ghost)
    }
}
