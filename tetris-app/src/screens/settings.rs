//! The settings screen. Each change is written at once.

use super::commands::{Choice, Command, accept, back, cycle, left_right, up_down};
use super::context::{Context, Frontend};
use super::screen::{Next, Screen};
use crate::keys::{Key, Stroke};
use crate::settings::{Control, MAX_MILLIS, MAX_SOFT_DROP};
use crate::view::{Panel, View, row};

#[derive(Clone, Copy)]
enum Item {
    RepeatDelay,
    RepeatInterval,
    SoftDrop,
    Volume,
    Muted,
    ColourBlind,
    ReducedMotion,
    Keys(Control),
}

// The values that left and right step through. The file can hold any between.
const DELAYS: &[u16] = &[
    0, 17, 33, 50, 67, 83, 100, 117, 133, 150, 167, 183, 200, 233, 267, 300, 400, 500, MAX_MILLIS,
];
const INTERVALS: &[u16] = &[0, 5, 10, 17, 25, 33, 42, 50, 67, 83, 100, 150, 200, MAX_MILLIS];
const INSTANT: u16 = MAX_SOFT_DROP + 1;
const FACTORS: &[u16] = &[0, 2, 5, 10, 15, 20, 30, 40, 80, INSTANT];
const VOLUMES: &[u16] = &[0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100];

fn step(values: &[u16], from: u16, by: isize) -> i64 {
    let next = if by > 0 {
        values.iter().find(|&&value| value > from)
    } else {
        values.iter().rfind(|&&value| value < from)
    };
    (*next.unwrap_or(&from)).into()
}

pub(super) struct SettingsScreen {
    items: Vec<Item>,
    cursor: usize,
    /// The control that the next key will be bound to.
    capturing: Option<Control>,
}

impl SettingsScreen {
    pub(super) fn new(context: &Context) -> Self {
        let window = context.frontend == Frontend::Window;
        let mut items = vec![Item::RepeatDelay, Item::RepeatInterval, Item::SoftDrop];
        if window {
            items.extend([Item::Volume, Item::Muted, Item::ColourBlind, Item::ReducedMotion]);
        }
        let here =
            |control: &Control| window || !matches!(control, Control::Shared(..) | Control::Mute);
        items.extend(Control::all().filter(here).map(Item::Keys));
        Self { items, cursor: 0, capturing: None }
    }

    fn change(&self, context: &mut Context, by: isize) {
        let (handling, window) = (context.settings.handling, context.settings.window);
        let (path, value): (_, toml_edit::Value) = match self.items[self.cursor] {
            Item::RepeatDelay => {
                (["handling", "repeat_delay"], step(DELAYS, handling.repeat_delay(), by).into())
            }
            Item::RepeatInterval => (
                ["handling", "repeat_interval"],
                step(INTERVALS, handling.repeat_interval(), by).into(),
            ),
            Item::SoftDrop => {
                match step(FACTORS, handling.soft_drop_factor().unwrap_or(INSTANT), by) {
                    factor if factor == i64::from(INSTANT) => {
                        (["handling", "soft_drop"], "instant".into())
                    }
                    factor => (["handling", "soft_drop"], factor.into()),
                }
            }
            Item::Volume => (["window", "volume"], step(VOLUMES, window.volume.into(), by).into()),
            Item::Muted => (["window", "muted"], (!window.muted).into()),
            Item::ColourBlind => (["window", "colour_blind"], (!window.colour_blind).into()),
            Item::ReducedMotion => (["window", "reduced_motion"], (!window.reduced_motion).into()),
            Item::Keys(_) => return,
        };
        context.change_setting(&path, value);
    }

    fn row(&self, context: &Context, item: Item) -> Vec<String> {
        let (handling, window) = (context.settings.handling, context.settings.window);
        let option = |label, value: &str| row(label, format!("‹ {value} ›"));
        let switch = |label, on| option(label, if on { "on" } else { "off" });
        match item {
            Item::RepeatDelay => option("Repeat delay", &format!("{} ms", handling.repeat_delay())),
            Item::RepeatInterval => {
                option("Repeat interval", &format!("{} ms", handling.repeat_interval()))
            }
            Item::SoftDrop => option(
                "Soft drop speed",
                &handling
                    .soft_drop_factor()
                    .map_or("instant".into(), |factor| format!("{factor} ×")),
            ),
            Item::Volume => option("Volume", &format!("{}%", window.volume)),
            Item::Muted => switch("Sound", !window.muted),
            Item::ColourBlind => switch("Colour-blind palette", window.colour_blind),
            Item::ReducedMotion => switch("Reduced motion", window.reduced_motion),
            Item::Keys(control) if self.capturing == Some(control) => {
                row(&control.label(), "press a key")
            }
            Item::Keys(control) => {
                let keys: Vec<_> =
                    context.settings.bindings.keys(control).map(|key| key.to_string()).collect();
                row(&control.label(), keys.join(", "))
            }
        }
    }
}

impl Screen for SettingsScreen {
    fn choices(&self, context: &Context) -> Vec<Choice> {
        let change = match self.items[self.cursor] {
            _ if self.capturing.is_some() => return vec![back("Cancel")],
            Item::Keys(_) => accept("Rebind"),
            _ => left_right("Change"),
        };
        vec![up_down("Choose"), change, back("Back"), context.quit_choice()]
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        match (command, self.items[self.cursor]) {
            (Command::Back, _) if self.capturing.take().is_none() => return Next::Close,
            (Command::Move(by), _) => self.cursor = cycle(self.cursor, by, self.items.len()),
            (Command::Change(by), _) => self.change(context, by),
            (Command::Accept, Item::Keys(control)) => self.capturing = Some(control),
            _ => {}
        }
        Next::Stay
    }

    fn view(&self, context: &Context) -> View<'_> {
        let rows = self.items.iter().map(|&item| self.row(context, item)).collect();
        let place = format!("{} of {}", self.cursor + 1, self.items.len());
        let panel = Panel { rows, selected: Some(self.cursor), ..Panel::new("Settings", place) };
        View { panel: Some(panel), footnote: context.handling_note(), ..View::default() }
    }

    fn key(&mut self, context: &mut Context, key: Key, stroke: Stroke) -> bool {
        let struck =
            matches!(stroke, Stroke::Down | Stroke::Tap) && !matches!(key, Key::Esc | Key::Pad(..));
        let Some(control) = self.capturing.take_if(|_| struck) else { return false };
        match context.settings.bindings.clash(control, key) {
            Some(other) => context.say(format!(
                "{key} is already the key for “{}”; nothing was changed.",
                other.label()
            )),
            None => context
                .change_setting(&control.path(), toml_edit::Array::from_iter([key.to_string()])),
        }
        true
    }
}
