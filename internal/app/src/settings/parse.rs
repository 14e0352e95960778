//! Reads settings.toml over the values that it leaves out.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::{Map, Value};
use tetris_core::Handling;
use tetris_core::rules::Preset;
use tetris_formats::Error;
use tetris_formats::internal::toml::{Alias, Toml};
use tetris_formats::internal::wording::unknown;

use super::bindings::{Bindings, Control};
use super::values::{PlaySettings, Settings, WindowSettings};
use crate::keys::Key;
use crate::store::scores::MAX_NAME;

/// The file as it is first written. It is also the one place where the defaults are stated.
pub const DEFAULT_FILE: &str = include_str!("default.toml");

const VERSION: u32 = 3;
pub(crate) const MAX_MILLIS: u16 = 2000;
pub(crate) const MAX_SOFT_DROP: u16 = 1000;
pub(crate) const MAX_SOFT_DROP_FLOOR: u16 = 60;
pub(crate) const MAX_COUNTDOWN: u16 = 3;
pub(crate) const MAX_DROP_GUARD: u16 = 1000;
pub(crate) const MAX_KEYS: usize = 8;
/// With less a stick at rest would press, and with more a worn one could not.
pub(crate) const DEAD_ZONES: RangeInclusive<u16> = 10..=90;

/// The players' usual names for handling.
const ALIASES: &[Alias] = &[
    Alias { table: "handling", alias: "das", key: "repeat_delay" },
    Alias { table: "handling", alias: "arr", key: "repeat_interval" },
    Alias { table: "handling", alias: "sdf", key: "soft_drop" },
    Alias { table: "handling", alias: "dcd", key: "cut_delay" },
    Alias { table: "league", alias: "dcd", key: "cut_delay" },
];
const INSTANT: [&str; 5] = ["instant", "inf", "infinite", "infinity", "∞"];

#[derive(Deserialize)]
struct Version {
    version: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Form {
    #[serde(rename = "version")]
    _version: u32,
    name: Option<String>,
    handling: HandlingForm,
    league: HandlingForm,
    play: PlayForm,
    ghost: Map<String, Value>,
    keys: Map<String, Value>,
    player_one: Map<String, Value>,
    player_two: Map<String, Value>,
    pad: Map<String, Value>,
    window: WindowForm,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct HandlingForm {
    repeat_delay: Option<Value>,
    repeat_interval: Option<Value>,
    soft_drop: Option<Value>,
    soft_drop_floor: Option<Value>,
    cut_delay: Option<Value>,
    keep_charge: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayForm {
    countdown: Option<Value>,
    ghost: Option<bool>,
    drop_guard: Option<Value>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct WindowForm {
    theme: Option<String>,
    volume: Option<Value>,
    music_volume: Option<Value>,
    muted: Option<bool>,
    colour_blind: Option<bool>,
    reduced_motion: Option<bool>,
}

/// The keys that lead to a setting, as a file spells them: `das` for `repeat_delay`, for example.
pub(super) fn spelling(text: &str, path: &[&str]) -> Result<Vec<String>, Error> {
    Ok(Toml::parse(text, ALIASES)?.spelling(path))
}

/// A line that is added at the top or the end of the file is not under `[handling]`.
fn check_handling_is_in_its_table(file: &Toml) -> Result<(), Error> {
    let names = ALIASES
        .iter()
        .flat_map(|known| [known.alias, known.key])
        .chain(["soft_drop_floor", "keep_charge"]);
    // `soft_drop` is also the name of a key binding.
    let paths = names.filter(|&name| name != "soft_drop").flat_map(|name| {
        let tables = ["play", "ghost", "keys", "player_one", "player_two", "pad", "window"];
        tables.map(|table| vec![table, name]).into_iter().chain([vec![name]])
    });
    // These are the same under every preset.
    let shared = ALIASES[..3]
        .iter()
        .flat_map(|known| [known.alias, known.key])
        .map(|name| vec!["league", name]);
    match paths.chain(shared).find(|path| file.has(path)) {
        Some(path) => Err(file.fault(&path, "move this line under `[handling]`")),
        None => Ok(()),
    }
}

impl Default for Settings {
    fn default() -> Self {
        let blank = Self {
            name: String::new(),
            handling: Handling::new(),
            league_handling: Handling::new(),
            play: PlaySettings::default(),
            theme: String::new(),
            bindings: Bindings::default(),
            dead_zone: 0,
            window: WindowSettings::default(),
        };
        blank.overlaid(DEFAULT_FILE).expect("the default settings are valid")
    }
}

impl Settings {
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::default().overlaid(text)
    }

    fn overlaid(mut self, text: &str) -> Result<Self, Error> {
        let file = &Toml::parse(text, ALIASES)?;
        let version = file.read::<Version>()?.version;
        if version > Some(VERSION) {
            return Err(file.fault(&["version"], "the file is from a newer version of the game"));
        }
        check_handling_is_in_its_table(file)?;
        let mut form: Form = file.read()?;
        let within = |path: [&str; 2], value: Option<Value>, range: RangeInclusive<u16>| {
            let (least, most) = (range.start(), range.end());
            let or = if path[1] == "soft_drop" { ", or \"instant\"" } else { "" };
            let mistake = || {
                file.fault(&path, &format!("expected a whole number from {least} to {most}{or}"))
            };
            let in_range =
                |value: Value| value.as_u64()?.try_into().ok().filter(|n| range.contains(n));
            value.map(|value| in_range(value).ok_or_else(mistake)).transpose()
        };
        let number = |path, value, most| within(path, value, 0..=most);

        self.name = form.name.unwrap_or(self.name);
        if self.name.chars().count() > MAX_NAME {
            return Err(file.fault(&["name"], &format!("the limit is {MAX_NAME} characters")));
        }
        let HandlingForm { repeat_delay, repeat_interval, soft_drop, .. } = &mut form.handling;
        let (repeat_delay, repeat_interval, soft_drop) =
            (repeat_delay.take(), repeat_interval.take(), soft_drop.take());
        if let Some(delay) = number(["handling", "repeat_delay"], repeat_delay, MAX_MILLIS)? {
            self.handling = self.handling.with_repeat_delay(delay);
        }
        if let Some(gap) = number(["handling", "repeat_interval"], repeat_interval, MAX_MILLIS)? {
            self.handling = self.handling.with_repeat_interval(gap);
        }
        let word = soft_drop.as_ref().and_then(Value::as_str).map(str::to_lowercase);
        if word.is_some_and(|word| INSTANT.contains(&&*word)) {
            self.handling = self.handling.with_instant_soft_drop();
        } else if let Some(factor) = number(["handling", "soft_drop"], soft_drop, MAX_SOFT_DROP)? {
            self.handling = self.handling.with_soft_drop_factor(factor);
        }
        let shared = self.handling;
        let with_feel = |table, form: HandlingForm, usual: Handling| {
            let floor =
                number([table, "soft_drop_floor"], form.soft_drop_floor, MAX_SOFT_DROP_FLOOR)?;
            let cut_delay = number([table, "cut_delay"], form.cut_delay, MAX_MILLIS)?;
            Ok(shared
                .with_soft_drop_floor(floor.map_or(usual.soft_drop_floor(), |floor| floor as u8))
                .with_cut_delay(cut_delay.unwrap_or(usual.cut_delay()))
                .with_kept_charge(form.keep_charge.unwrap_or(usual.keeps_charge())))
        };
        self.handling = with_feel("handling", form.handling, shared)?;
        // A file from before `[league]` was tuned without it.
        let usual =
            if matches!(version, Some(1 | 2)) { self.handling } else { self.league_handling };
        self.league_handling = with_feel("league", form.league, usual)?;

        let play = &mut self.play;
        let countdown = number(["play", "countdown"], form.play.countdown, MAX_COUNTDOWN)?;
        let drop_guard = number(["play", "drop_guard"], form.play.drop_guard, MAX_DROP_GUARD)?;
        play.countdown = countdown.unwrap_or(play.countdown);
        play.ghost = form.play.ghost.unwrap_or(play.ghost);
        play.drop_guard = drop_guard.unwrap_or(play.drop_guard);
        for (name, value) in &form.ghost {
            let names = Preset::ALL.iter().map(|preset| preset.name());
            let preset = Preset::from_name(name)
                .ok_or_else(|| file.mistake(&["ghost", name], unknown("preset", name, names)))?;
            if !value.is_boolean()
                && !value.as_str().is_some_and(|word| word.eq_ignore_ascii_case("usual"))
            {
                return Err(file.fault(
                    &["ghost", name],
                    "expected true or false with no quotes, or \"usual\"",
                ));
            }
            play.ghost_by_preset[preset as usize] = value.as_bool();
        }

        self.theme = form.window.theme.map_or(self.theme, |name| name.to_lowercase());
        let window = &mut self.window;
        let music_volume = number(["window", "music_volume"], form.window.music_volume, 100)?;
        window.music_volume = music_volume.map_or(window.music_volume, |volume| volume as u8);
        let volume = number(["window", "volume"], form.window.volume, 100)?;
        window.volume = volume.map_or(window.volume, |volume| volume as u8);
        window.muted = form.window.muted.unwrap_or(window.muted);
        window.colour_blind = form.window.colour_blind.unwrap_or(window.colour_blind);
        window.reduced_motion = form.window.reduced_motion.unwrap_or(window.reduced_motion);

        let dead_zone = within(["pad", "dead_zone"], form.pad.remove("dead_zone"), DEAD_ZONES)?;
        self.dead_zone = dead_zone.unwrap_or(self.dead_zone);

        // The defaults that the file replaces are cleared first, so that swapping two keys is no clash.
        self.bindings.0.retain(|(control, _)| !file.has(&control.path()));
        // A file may be older than zen's controls, so its own use of their default keys comes first.
        let is_newer = |bound: &mut (Control, Key)| bound.0.is_for_zen();
        let newer_defaults: Vec<_> = self.bindings.0.extract_if(.., is_newer).collect();
        for (table, entries) in [
            ("keys", form.keys),
            ("player_one", form.player_one),
            ("player_two", form.player_two),
            ("pad", form.pad),
        ] {
            for (name, value) in &entries {
                self.bind(table, name, value)
                    .map_err(|cause| file.fault(&[table, name], &cause))?;
            }
        }
        for (control, key) in newer_defaults {
            if self.bindings.clash(control, key).is_none() {
                self.bindings.0.push((control, key));
            }
        }
        // The order of the lines in a file makes no difference.
        self.bindings
            .0
            .sort_by_key(|&(control, _)| Control::all().position(|other| other == control));
        Ok(self)
    }

    fn bind(&mut self, table: &str, name: &str, value: &Value) -> Result<(), String> {
        let controls = || Control::all().filter(|control| control.path()[0] == table);
        let control = controls().find(|control| control.path()[1] == name);
        let names = controls().map(|control| control.path()[1]);
        let names = names.chain((table == "pad").then_some("dead_zone"));
        let control = control.ok_or_else(|| unknown("key", name, names))?;
        let noun = control.noun();
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        if values.len() > MAX_KEYS {
            return Err(format!("the limit is {MAX_KEYS} {noun}s"));
        }
        for value in values {
            let unquoted = || format!("expected {noun}s in quotes, as in [\"Up\", \"X\"]");
            let key = control.key_named(value.as_str().ok_or_else(unquoted)?)?;
            if let Some(other) = self.bindings.clash(control, key) {
                return Err(format!(
                    "{key} is already the {noun} for `{}`",
                    other.path().join(".")
                ));
            }
            self.bindings.0.push((control, key));
        }
        Ok(())
    }
}
