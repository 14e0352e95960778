//! What a mouse does in the menus and the editor.

use super::app::App;
use super::commands::{self, Command};
use crate::view::{Pointer, RowKind};

impl App {
    /// A mouse gives only the commands that keys could give now.
    pub fn point(&mut self, pointer: Pointer) {
        let command = match pointer {
            Pointer::Over(row) => {
                self.select(row);
                return;
            }
            Pointer::Row(row) if self.is_stepper(row) && self.select(row) => Command::Change(1),
            Pointer::Row(row) if self.select(row) => Command::Accept,
            Pointer::Less(row) if self.select(row) && self.is_stepper(row) => Command::Change(-1),
            Pointer::Row(_) | Pointer::Less(_) => return,
            Pointer::Subtitle(by) => Command::Change(by.signum()),
            Pointer::Seek(thousandths) => {
                self.active_screen().into_iter().for_each(|(screen, _)| screen.seek(thousandths));
                return;
            }
            Pointer::Cell(..) | Pointer::Erase(..) | Pointer::Drag(..) | Pointer::Colour(_) => {
                if self.is_editing() {
                    self.context.using_pad = false;
                    self.run_command(Command::Point(pointer));
                }
                return;
            }
            Pointer::Wheel(by) if self.is_editing() => Command::Step(by.signum()),
            Pointer::Wheel(by) if self.is_at_end(by) => return,
            Pointer::Wheel(by) => Command::Move(by.signum()),
            Pointer::Back if self.view().boards.is_empty() => Command::Back,
            Pointer::Back => return,
            Pointer::Hint(index) => {
                let hint = self.view().hints.into_iter().nth(index).filter(|hint| hint.is_button);
                match hint.and_then(|hint| commands::labelled(&self.choices(), &hint.label)) {
                    Some(command) => command,
                    None => return,
                }
            }
        };
        self.context.using_pad = false;
        if commands::offers(&self.choices(), command) {
            self.run_command(command);
        }
    }

    /// Whether zen's editor is open, with nothing over its board.
    pub fn is_editing(&self) -> bool {
        commands::offers(&self.choices(), Command::FillRow)
    }

    fn select(&mut self, row: usize) -> bool {
        self.active_screen().is_some_and(|(screen, _)| screen.select(row))
    }

    /// Whether no row can be selected in this direction. Keys go round, but a wheel stops.
    fn is_at_end(&self, by: isize) -> bool {
        let Some(panel) = self.view().panel else { return false };
        let Some(selected) = panel.selected else { return false };
        let beyond =
            if by < 0 { panel.first_row()..selected } else { selected + 1..panel.rows.len() };
        !self.top().has_rows_beyond(by)
            && panel.rows[beyond].iter().all(|row| row.kind == RowKind::Heading)
    }

    fn is_stepper(&self, row: usize) -> bool {
        self.view().panel.and_then(|panel| Some(panel.rows.get(row)?.kind))
            == Some(RowKind::Stepper)
    }
}
