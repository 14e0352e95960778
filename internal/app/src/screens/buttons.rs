//! A screen's commands as buttons, for a player who has no keys.

use super::app::App;
use super::commands::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button {
    pub label: &'static str,
    /// If it is a pair of buttons, the signs of the one for less and the one for more.
    pub arrows: Option<[char; 2]>,
}

impl App {
    /// While the player has buttons on the screen, nothing names a key.
    pub fn set_using_touch(&mut self, using_touch: bool) {
        self.context.using_touch = using_touch;
    }

    pub fn is_using_touch(&self) -> bool {
        self.context.using_touch
    }

    /// Quit needs none, since each screen has a way back. In play, Restart is too easily brushed.
    pub fn buttons(&self) -> Vec<Button> {
        let mut buttons = Vec::new();
        for choice in self.choices().into_iter().filter(|choice| choice.has_button) {
            let arrows = match choice.commands()[..] {
                [] | [Command::Quit] => continue,
                [Command::Restart] if self.is_in_play() => continue,
                [_] => None,
                [Command::Move(_), ..] => Some(['↑', '↓']),
                _ => Some(['←', '→']),
            };
            // In play, Pause has the same place on every screen.
            let is_first = self.is_in_play() && choice.commands() == [Command::Pause];
            let place = if is_first { 0 } else { buttons.len() };
            buttons.insert(place, Button { label: choice.label, arrows });
        }
        buttons
    }

    /// Of a pair, `by` is -1 for less and 1 for more. A button that has gone does nothing.
    pub fn press_button(&mut self, label: &str, by: isize) {
        let choice = self.choices().into_iter().find(|choice| choice.label == label);
        let commands = choice.map_or(Vec::new(), |choice| choice.commands());
        if let Some(&command) = commands.get(usize::from(by > 0)) {
            self.run_command(command);
        }
    }
}
