//! The lists of saves and of replays.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use tetris_core::Game;

use super::commands::{Choice, Command, accept, back, cycle, up_down};
use super::context::Context;
use super::game::GameScreen;
use super::viewer::Viewer;
use super::{Next, Screen};
use crate::store::replays::Recording;
use crate::store::{local_time, saves};
use crate::summary::game_name;
use crate::text::clock_time;
use crate::view::{Panel, View};

pub(super) struct FileList {
    of_saves: bool,
    /// Each file and its row. One that cannot be read is listed too, and says why when it is opened.
    files: Vec<(PathBuf, Vec<String>)>,
    cursor: usize,
}

impl FileList {
    pub(super) fn saves(context: &Context) -> Self {
        Self::new(true, context.store.saves(), |path| {
            saves::read(path).map(|play| (play.game().clone(), play.opponent().is_some()))
        })
    }

    pub(super) fn replays(context: &Context) -> Self {
        Self::new(false, context.store.replays(), |path| {
            Recording::read_verified(path).map(|(_, game)| (game, false))
        })
    }

    fn new(
        of_saves: bool,
        files: Vec<(PathBuf, SystemTime)>,
        read: impl Fn(&Path) -> Result<(Game, bool)>,
    ) -> Self {
        let listed = |(path, modified): (PathBuf, SystemTime)| {
            let date = modified.try_into().map_or(String::new(), local_time);
            let row = match read(&path) {
                Ok((game, versus)) => {
                    let name = game_name(&game) + if versus { " versus" } else { "" };
                    vec![
                        date,
                        name,
                        game.score().to_string(),
                        game.lines().to_string(),
                        clock_time(game.elapsed()),
                    ]
                }
                Err(_) => vec![date, "cannot be read".into(), "-".into(), "-".into(), "-".into()],
            };
            (path, row)
        };
        Self { of_saves, files: files.into_iter().map(listed).collect(), cursor: 0 }
    }
}

impl Screen for FileList {
    fn choices(&self, context: &Context) -> Vec<Choice> {
        vec![
            up_down("Choose"),
            accept(if self.of_saves { "Load" } else { "Watch" }),
            back("Back"),
            context.quit_choice(),
        ]
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        match (command, self.files.get(self.cursor)) {
            (Command::Back, _) => return Next::Close,
            (Command::Move(by), _) => self.cursor = cycle(self.cursor, by, self.files.len()),
            (Command::Accept, Some((path, _))) if self.of_saves => {
                if let Some(screen) = context.report(GameScreen::load(context, path)) {
                    return Next::Replace(Box::new(screen));
                }
            }
            (Command::Accept, Some((path, _))) => return Next::open(context, Viewer::open(path)),
            _ => {}
        }
        Next::Stay
    }

    fn view(&self, _context: &Context) -> View<'_> {
        let title = if self.of_saves { "Saved games" } else { "Replays" };
        let panel = if self.files.is_empty() {
            Panel::new(title, "There are none yet.")
        } else {
            let header = ["Date", "Game", "Score", "Lines", "Time"].map(String::from).into();
            let rows =
                [header].into_iter().chain(self.files.iter().map(|(_, row)| row.clone())).collect();
            let place = format!("{} of {}", self.cursor + 1, self.files.len());
            Panel {
                rows,
                has_header: true,
                selected: Some(self.cursor + 1),
                ..Panel::new(title, place)
            }
        };
        View { panel: Some(panel), ..View::default() }
    }
}
