//! The settings screen. Each change is written at once.

use tetris_core::rules::Preset;

use super::commands::{Choice, Command, back, choice, cycle, left_right, pad, step, up_down};
use super::context::{Context, Frontend};
use super::key_editor::{self, KeyEditor};
use super::screen::{Next, Screen};
use super::setting_values::{Setting, Table};
use super::transfer::Download;
use crate::keys::{Key, PadButton, Stroke};
use crate::settings::Control;
use crate::theme::Themes;
use crate::view::{Panel, Row, RowKind, View, row};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Heading(&'static str),
    Value(Setting),
    Keys(Control),
}

pub(super) struct SettingsScreen {
    items: Vec<Item>,
    /// It is never on a heading.
    cursor: usize,
    /// The heading that was jumped to, until the cursor moves on.
    jumped_to: Option<usize>,
    editor: KeyEditor,
}

impl SettingsScreen {
    pub(super) fn new(context: &Context) -> Self {
        use Setting::*;
        let window = context.frontend != Frontend::Terminal;
        let values = |settings: &[Setting]| settings.iter().copied().map(Item::Value).collect();
        let keys = |tables: &[&str]| -> Vec<_> {
            let is_here = |control: &Control| {
                tables.contains(&control.path()[0]) && (window || *control != Control::Mute)
            };
            Control::all().filter(is_here).map(Item::Keys).collect()
        };
        let ghost_here = context.preset.map(GhostIn);
        let play =
            Vec::from_iter([Countdown, Ghost].into_iter().chain(ghost_here).chain([DropGuard]));
        let table =
            if context.preset == Some(Preset::League) { Table::League } else { Table::Handling };
        let handling = [
            RepeatDelay,
            RepeatInterval,
            SoftDrop,
            SoftDropFloor(table),
            CutDelay(table),
            KeepCharge(table),
        ];
        let sections: [(_, Vec<_>, _); 6] = [
            ("Handling", values(&handling), true),
            ("Play", values(&play), true),
            (
                "Sound and picture",
                values(&[Theme, Volume, MusicVolume, Muted, ColourBlind, ReducedMotion]),
                window,
            ),
            ("Keys", keys(&["keys"]), true),
            ("Keys for two people", keys(&["player_one", "player_two"]), window),
            ("Gamepad", [values(&[DeadZone]), keys(&["pad"])].concat(), window),
        ];
        let shown = sections.into_iter().filter(|section| section.2);
        let items =
            shown.flat_map(|(heading, items, _)| [Item::Heading(heading)].into_iter().chain(items));
        Self { items: items.collect(), cursor: 1, jumped_to: None, editor: KeyEditor::default() }
    }

    fn row(&self, context: &Context, item: Item) -> Row {
        match item {
            Item::Heading(heading) => row(heading, "").of_kind(RowKind::Heading),
            Item::Value(setting) => {
                let (label, value) = setting.shown(&context.settings);
                row(&label, value).of_kind(RowKind::Stepper)
            }
            Item::Keys(control) if self.control() == Some(control) => {
                row(&control.label(), self.editor.value(context, control))
            }
            Item::Keys(control) => {
                let keys = key_editor::list(context, &context.settings.bindings, control);
                row(&control.label(), keys)
            }
        }
    }

    fn is_heading(&self, row: usize) -> bool {
        matches!(self.items[row], Item::Heading(_))
    }

    /// Goes to the first row of the next section.
    fn next_section(&mut self) {
        let heading = (self.cursor..self.items.len()).find(|&row| self.is_heading(row));
        let heading = heading.unwrap_or(0);
        self.select(heading + 1);
        self.jumped_to = Some(heading);
    }

    fn change(&self, context: &mut Context, steps: isize) {
        if let Item::Value(setting) = self.items[self.cursor] {
            let (path, value) = setting.stepped(context, steps as i16);
            context.change_setting(&path, value);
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
        if matches!(self.items[self.cursor], Item::Value(setting) if setting.is_fine()) {
            choices.push(step("By ten"));
        }
        if !self.editor.is_busy() {
            choices.insert(0, up_down("Choose"));
            choices.push(choice("Next section", Command::Jump(1), [Key::Tab, pad(PadButton::Y)]));
            choices.extend([back("Back"), context.quit_choice()]);
        }
        choices
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        match (command, self.control()) {
            (Command::Back, _) if !self.editor.is_busy() => return Next::Close,
            (Command::Move(by), _) => {
                let row = cycle(self.cursor, by, self.items.len());
                self.select(if self.is_heading(row) {
                    cycle(row, by, self.items.len())
                } else {
                    row
                });
            }
            (Command::Jump(_), _) => self.next_section(),
            (_, Some(control)) => self.editor.command(context, control, command),
            (Command::Change(by), None) => self.change(context, by),
            (Command::Step(by), None) => self.change(context, 10 * by),
            _ => {}
        }
        Next::Stay
    }

    fn download(&self, _context: &Context) -> Option<Download<'_>> {
        (!self.editor.is_busy()).then_some(Download::Settings)
    }

    fn view(&self, context: &Context) -> View {
        if let Some(panel) =
            self.control().and_then(|control| self.editor.question(context, control))
        {
            return View::of_panel(panel);
        }
        let rows = self.items.iter().map(|&item| self.row(context, item)).collect();
        let about = match self.items[self.cursor] {
            Item::Value(setting) => setting.about(),
            Item::Keys(control) if control.is_on_pad() => "For play; the menus keep their buttons",
            _ => "Each can have several keys",
        };
        let (selected, top_row) = (Some(self.cursor), self.jumped_to);
        let panel = Panel { rows, selected, top_row, ..Panel::new("Settings", about) };
        View { panel: Some(panel), footnote: context.handling_note(), ..View::default() }
    }

    fn resume(&mut self, context: &mut Context) {
        context.themes = Themes::load(&context.store);
    }

    fn select(&mut self, row: usize) -> bool {
        let can = row < self.items.len() && !self.is_heading(row) && !self.editor.is_busy();
        if can && row != self.cursor {
            (self.cursor, self.jumped_to, self.editor) = (row, None, KeyEditor::default());
        }
        can
    }

    fn key(&mut self, context: &mut Context, key: Key, stroke: Stroke) -> bool {
        self.control().is_some_and(|control| self.editor.key(context, control, key, stroke))
    }
}
