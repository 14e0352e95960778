//! The top ten, one list at a time.

use anyhow::Result;
use tetris_core::Mode;
use tetris_core::rules::Preset;

use super::commands::{
    Choice, Command, accept, back, cycle, delete, left_right, neighbour, up_down,
};
use super::context::Context;
use super::screen::{Next, Place, Question, Screen};
use crate::options::MODES;
use crate::store::scores::{COLUMNS, Entry, Scores};
use crate::view::{Panel, View};

pub(super) struct Leaderboard {
    scores: Scores,
    list: (Preset, Mode),
    cursor: usize,
}

impl Leaderboard {
    /// Opens on the given list, or if that is empty, on the first that is not.
    pub(super) fn new(context: &Context, preset: Preset, mode: Mode) -> Result<Self> {
        let mut screen = Self { scores: context.store.scores()?, list: (preset, mode), cursor: 0 };
        let filled = [screen.list]
            .into_iter()
            .chain(lists())
            .find(|&list| screen.entries_of(list).next().is_some());
        screen.list = filled.unwrap_or(screen.list);
        Ok(screen)
    }

    fn entries_of(&self, (preset, mode): (Preset, Mode)) -> impl Iterator<Item = (usize, &Entry)> {
        self.scores.list(preset, mode.name())
    }

    fn delete(&mut self, context: &mut Context, entry: Entry) {
        let removed = entry.clone();
        if context.write(move |store, _| store.remove_score(&removed)) {
            self.scores.remove(&entry);
            self.cursor = self.cursor.min(self.entries_of(self.list).count().saturating_sub(1));
        }
    }
}

fn lists() -> Vec<(Preset, Mode)> {
    Preset::ALL.iter().flat_map(|&preset| MODES.map(|mode| (preset, mode))).collect()
}

impl Screen for Leaderboard {
    fn choices(&self, context: &Context) -> Vec<Choice> {
        vec![
            left_right("Other lists"),
            up_down("Choose"),
            accept("Watch"),
            back("Back"),
            context.quit_choice(),
            delete(),
        ]
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        let chosen = self.entries_of(self.list).nth(self.cursor).map(|(_, entry)| entry.clone());
        match (command, chosen) {
            (Command::Back, _) => return Next::Close,
            (Command::Move(by), _) => {
                self.cursor = cycle(self.cursor, by, self.entries_of(self.list).count())
            }
            (Command::Change(by), _) => {
                (self.list, self.cursor) = (neighbour(&lists(), self.list, by), 0)
            }
            (Command::Accept, Some(entry)) => {
                return Next::Open(Place::ReplayFile(context.store.replay_of(&entry)));
            }
            (Command::Delete, Some(entry)) => {
                let row = entry.row(self.cursor + 1, 20);
                let text = format!("#{} {}: {} points in {}", row[0], row[1], row[2], row[4]);
                return Next::Ask(Question::new(
                    "Delete this score?",
                    text,
                    "Yes, delete",
                    Command::Confirm,
                ));
            }
            (Command::Confirm, Some(entry)) => self.delete(context, entry),
            _ => {}
        }
        Next::Stay
    }

    fn view(&self, _context: &Context) -> View<'_> {
        let mut panel =
            Panel::new("Leaderboard", format!("‹ {} {} ›", self.list.0, self.list.1.name()));
        panel.rows = self.entries_of(self.list).map(|(rank, entry)| entry.row(rank, 20)).collect();
        if panel.rows.is_empty() {
            panel.rows.push(vec!["No scores yet.".into()]);
        } else {
            panel.rows.insert(0, COLUMNS.map(String::from).into());
            (panel.has_header, panel.selected) = (true, Some(self.cursor + 1));
        }
        View { panel: Some(panel), ..View::default() }
    }
}
