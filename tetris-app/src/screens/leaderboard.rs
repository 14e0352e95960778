//! The top ten, one list at a time.

use anyhow::Result;
use tetris_core::Mode;
use tetris_core::rules::Preset;

use super::commands::{Choice, Command, accept, back, cycle, left_right, neighbour, up_down};
use super::context::Context;
use super::viewer::Viewer;
use super::{Next, Screen};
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
        self.scores
            .entries()
            .filter(move |(_, entry)| entry.preset == preset && entry.mode == mode.name())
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
        ]
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        match command {
            Command::Back => return Next::Close,
            Command::Move(by) => {
                self.cursor = cycle(self.cursor, by, self.entries_of(self.list).count())
            }
            Command::Change(by) => {
                (self.list, self.cursor) = (neighbour(&lists(), self.list, by), 0)
            }
            Command::Accept => {
                if let Some((_, entry)) = self.entries_of(self.list).nth(self.cursor) {
                    return Next::open(context, Viewer::open(&context.store.replay_of(entry)));
                }
            }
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
