//! The settings screen. Each change is written at once.

use super::commands::{Choice, Command, back, cycle, left_right, up_down};
use super::context::{Context, Frontend};
use super::key_editor::{self, KeyEditor};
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
    editor: KeyEditor,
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
        Self { items, cursor: 0, editor: KeyEditor::default() }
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
            Item::RepeatDelay => {
                option("Repeat delay (DAS)", &format!("{} ms", handling.repeat_delay()))
            }
            Item::RepeatInterval => {
                option("Repeat interval (ARR)", &format!("{} ms", handling.repeat_interval()))
            }
            Item::SoftDrop => option(
                "Soft drop speed (SDF)",
                &handling
                    .soft_drop_factor()
                    .map_or("instant".into(), |factor| format!("{factor} ×")),
            ),
            Item::Volume => option("Volume", &format!("{}%", window.volume)),
            Item::Muted => switch("Sound", !window.muted),
            Item::ColourBlind => switch("Colour-blind palette", window.colour_blind),
            Item::ReducedMotion => switch("Reduced motion", window.reduced_motion),
            Item::Keys(control) if self.control() == Some(control) => {
                row(&control.label(), self.editor.value(context, control))
            }
            Item::Keys(control) => {
                let keys = key_editor::list(context, &context.settings.bindings, control);
                row(&control.label(), keys)
            }
        }
    }

    /// The control under the cursor, on a row of keys.
    fn control(&self) -> Option<Control> {
        match self.items[self.cursor] {
            Item::Keys(control) => Some(control),
            _ => None,
        }
    }
}

impl Screen for SettingsScreen {
    fn choices(&self, context: &Context) -> Vec<Choice> {
        let mut choices = match self.control() {
            Some(control) => self.editor.choices(context, control),
            None => vec![left_right("Change")],
        };
        if !self.editor.is_busy() {
            choices.insert(0, up_down("Choose"));
            choices.extend([back("Back"), context.quit_choice()]);
        }
        choices
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        match (command, self.control()) {
            (Command::Back, _) if !self.editor.is_busy() => return Next::Close,
            (Command::Move(by), _) => {
                self.cursor = cycle(self.cursor, by, self.items.len());
                self.editor = KeyEditor::default();
            }
            (_, Some(control)) => self.editor.command(context, control, command),
            (Command::Change(by), None) => self.change(context, by),
            _ => {}
        }
        Next::Stay
    }

    fn view(&self, context: &Context) -> View<'_> {
        if let Some(panel) =
            self.control().and_then(|control| self.editor.question(context, control))
        {
            return View { panel: Some(panel), ..View::default() };
        }
        let rows = self.items.iter().map(|&item| self.row(context, item)).collect();
        let place = format!("{} of {}", self.cursor + 1, self.items.len());
        let panel = Panel { rows, selected: Some(self.cursor), ..Panel::new("Settings", place) };
        View { panel: Some(panel), footnote: context.handling_note(), ..View::default() }
    }

    fn key(&mut self, context: &mut Context, key: Key, stroke: Stroke) -> bool {
        self.control().is_some_and(|control| self.editor.key(context, control, key, stroke))
    }
}
