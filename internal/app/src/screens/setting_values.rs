//! The settings that Left and Right change: how each is shown, and how it steps.

use tetris_core::Handling;
use tetris_core::rules::Preset;
use tetris_formats::internal::wording::shortened;
use tetris_formats::text::printable;
use toml_edit::Value;

use super::commands::{cycle, neighbour};
use super::context::Context;
use crate::settings::{
    DEAD_ZONES, MAX_COUNTDOWN, MAX_DROP_GUARD, MAX_MILLIS, MAX_SOFT_DROP, MAX_SOFT_DROP_FLOOR,
    Settings,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    RepeatDelay,
    RepeatInterval,
    SoftDrop,
    SoftDropFloor(Table),
    CutDelay(Table),
    KeepCharge(Table),
    Countdown,
    Ghost,
    GhostIn(Preset),
    DropGuard,
    Theme,
    Volume,
    MusicVolume,
    Muted,
    ColourBlind,
    ReducedMotion,
    DeadZone,
}

/// Where a setting is that `league` has its own value for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Table {
    Handling,
    League,
}

impl Table {
    fn name(self) -> &'static str {
        ["handling", "league"][self as usize]
    }

    fn of(self, settings: &Settings) -> Handling {
        [settings.handling, settings.league_handling][self as usize]
    }

    fn label(self, label: &str) -> String {
        label.to_owned() + ["", ", league"][self as usize]
    }
}

/// Above this the screen steps the soft drop to instant. The file can hold any factor between.
const LAST_FACTOR: u16 = 80;

impl Setting {
    /// Whether it goes by ones, and so has a longer step too.
    pub(super) fn is_fine(self) -> bool {
        matches!(
            self,
            Self::RepeatDelay | Self::RepeatInterval | Self::SoftDrop | Self::CutDelay(_)
        )
    }

    /// Its place in the file, and its value after some steps up or down.
    pub(super) fn stepped(self, context: &Context, steps: i16) -> ([&'static str; 2], Value) {
        let Settings { handling, play, window, theme, .. } = &context.settings;
        let moved = |from: u16, step: i16, most: u16| {
            i64::from(from.saturating_add_signed(steps * step).min(most)).into()
        };
        match self {
            Self::RepeatDelay => {
                (["handling", "repeat_delay"], moved(handling.repeat_delay(), 1, MAX_MILLIS))
            }
            Self::RepeatInterval => {
                (["handling", "repeat_interval"], moved(handling.repeat_interval(), 1, MAX_MILLIS))
            }
            Self::SoftDrop => {
                let value = match handling.soft_drop_factor() {
                    None | Some(LAST_FACTOR..) if steps > 0 => "instant".into(),
                    None => i64::from(LAST_FACTOR).into(),
                    Some(factor) => moved(factor, 1, MAX_SOFT_DROP),
                };
                (["handling", "soft_drop"], value)
            }
            Self::SoftDropFloor(table) => {
                let floor = table.of(&context.settings).soft_drop_floor();
                ([table.name(), "soft_drop_floor"], moved(floor.into(), 1, MAX_SOFT_DROP_FLOOR))
            }
            Self::CutDelay(table) => (
                [table.name(), "cut_delay"],
                moved(table.of(&context.settings).cut_delay(), 1, MAX_MILLIS),
            ),
            Self::KeepCharge(table) => (
                [table.name(), "keep_charge"],
                (!table.of(&context.settings).keeps_charge()).into(),
            ),
            Self::Countdown => (["play", "countdown"], moved(play.countdown, 1, MAX_COUNTDOWN)),
            Self::Ghost => (["play", "ghost"], (!play.ghost).into()),
            Self::GhostIn(preset) => {
                let choices = [None, Some(true), Some(false)];
                let next = neighbour(&choices, play.ghost_by_preset[preset as usize], steps.into());
                (["ghost", preset.name()], next.map_or("usual".into(), Value::from))
            }
            Self::Theme => {
                let names = Vec::from_iter(["auto"].into_iter().chain(context.themes.names()));
                let now =
                    names.iter().position(|name| name.eq_ignore_ascii_case(theme)).unwrap_or(0);
                (["window", "theme"], names[cycle(now, steps.into(), names.len())].into())
            }
            Self::MusicVolume => {
                (["window", "music_volume"], moved(window.music_volume.into(), 10, 100))
            }
            Self::DropGuard => (["play", "drop_guard"], moved(play.drop_guard, 50, MAX_DROP_GUARD)),
            Self::Volume => (["window", "volume"], moved(window.volume.into(), 10, 100)),
            Self::Muted => (["window", "muted"], (!window.muted).into()),
            Self::ColourBlind => (["window", "colour_blind"], (!window.colour_blind).into()),
            Self::ReducedMotion => (["window", "reduced_motion"], (!window.reduced_motion).into()),
            Self::DeadZone => {
                let percent = context.settings.dead_zone.saturating_add_signed(5 * steps);
                let percent = percent.clamp(*DEAD_ZONES.start(), *DEAD_ZONES.end());
                (["pad", "dead_zone"], i64::from(percent).into())
            }
        }
    }

    /// Its label and its value.
    pub(super) fn shown(self, settings: &Settings) -> (String, String) {
        let Settings { handling, play, window, theme, .. } = settings;
        let switch = |on| if on { "on" } else { "off" }.into();
        let or_off =
            |amount, unit| if amount == 0 { "off".into() } else { format!("{amount} {unit}") };
        let (label, value) = match self {
            Self::RepeatDelay => ("Repeat delay (DAS)", format!("{} ms", handling.repeat_delay())),
            Self::RepeatInterval => {
                ("Repeat interval (ARR)", format!("{} ms", handling.repeat_interval()))
            }
            Self::SoftDrop => {
                let factor = handling.soft_drop_factor();
                (
                    "Soft drop speed (SDF)",
                    factor.map_or("instant".into(), |factor| format!("{factor} ×")),
                )
            }
            Self::SoftDropFloor(table) => {
                let floor = table.of(settings).soft_drop_floor().into();
                return (table.label("Soft drop floor"), or_off(floor, "rows/s"));
            }
            Self::CutDelay(table) => {
                return (
                    table.label("Cut delay (DCD)"),
                    or_off(table.of(settings).cut_delay(), "ms"),
                );
            }
            Self::KeepCharge(table) => {
                return (table.label("Keep charge"), switch(table.of(settings).keeps_charge()));
            }
            Self::Countdown => ("Countdown", or_off(play.countdown, "s")),
            Self::Ghost => ("Ghost", switch(play.ghost)),
            Self::GhostIn(preset) => {
                let value = play.ghost_by_preset[preset as usize].map_or("as above".into(), switch);
                return (format!("Ghost in {preset}"), value);
            }
            Self::Theme => ("Theme", shortened(&printable(theme), 20)),
            Self::MusicVolume => ("Music", format!("{}%", window.music_volume)),
            Self::DropGuard => ("Hard drop guard", or_off(play.drop_guard, "ms")),
            Self::Volume => ("Volume", format!("{}%", window.volume)),
            Self::Muted => ("Sound", switch(!window.muted)),
            Self::ColourBlind => ("Colour-blind palette", switch(window.colour_blind)),
            Self::ReducedMotion => ("Reduced motion", switch(window.reduced_motion)),
            Self::DeadZone => ("Dead zone", format!("{}%", settings.dead_zone)),
        };
        (label.into(), value)
    }

    /// What it does, in a line.
    pub(super) fn about(self) -> &'static str {
        match self {
            Self::RepeatDelay => "How long before a held shift repeats",
            Self::RepeatInterval => "The time between repeats; 0 is instant",
            Self::SoftDrop => "How many times as fast as gravity",
            Self::SoftDropFloor(_) => "The least gravity that SDF multiplies",
            Self::CutDelay(_) => "A wait at the wall after a turn or lock",
            Self::KeepCharge(_) => "A tap the other way does not reset DAS",
            Self::Countdown => "Before a sprint, ultra, dig or match",
            Self::Ghost => "Shows where the piece would land",
            Self::GhostIn(_) => "For the preset that is chosen now",
            Self::Theme => "Add your own to themes/ in the data folder",
            Self::MusicVolume => "How loud the music is",
            Self::DropGuard => "Ignores a drop just after a lock by timer",
            Self::Volume => "How loud the sounds are",
            Self::Muted => "Turns all sound on or off",
            Self::ColourBlind => "Colours that are easier to tell apart",
            Self::ReducedMotion => "No sliding, shaking or flying pieces",
            Self::DeadZone => "How far the stick or a trigger must move",
        }
    }
}
