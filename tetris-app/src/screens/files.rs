//! The lists of saves and of replays.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use tetris_core::Game;

use super::commands::{Choice, Command, accept, back, cycle, delete, select_under_header, up_down};
use super::context::Context;
use super::screen::{Next, Place, Question, Screen};
use crate::store::replays::Recording;
use crate::store::saves::{self, Kind};
use crate::summary::game_name;
use crate::text::{clock_time, local_time};
use crate::view::{Panel, View};

const UNREADABLE: &str = "cannot be read";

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
            Recording::read_verified(path)
                .map(|(recording, game)| (game, recording.rival.is_some()))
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
                Err(_) => vec![date, UNREADABLE.into(), "-".into(), "-".into(), "-".into()],
            };
            (path, row)
        };
        Self { of_saves, files: files.into_iter().map(listed).collect(), cursor: 0 }
    }

    fn question(&self, context: &Context, path: &Path, row: &[String]) -> Question {
        let ranked =
            if self.of_saves { None } else { context.store.score_of_replay(path).ok().flatten() };
        let text = match ranked {
            Some((rank, _)) => format!("Its score, #{rank} for {}, is deleted too.", row[1]),
            None if row[1] == UNREADABLE => format!("{}, {UNREADABLE}", row[0]),
            None => format!("{}, {}: {} points in {}", row[0], row[1], row[2], row[4]),
        };
        let title = if self.of_saves { "Delete this save?" } else { "Delete this replay?" };
        Question::new(title, text, "Yes, delete", Command::Confirm)
    }

    fn delete(&mut self, context: &mut Context, path: PathBuf) {
        let deleted = if self.of_saves {
            context.report(context.store.delete_save(&path)).is_some()
        } else {
            context.write(move |store, _| store.delete_replay(&path))
        };
        if deleted {
            self.files.remove(self.cursor);
            self.cursor = self.cursor.min(self.files.len().saturating_sub(1));
        }
    }

    /// The cursor's place, and what will become of the save there.
    fn subtitle(&self) -> String {
        let about = match Kind::of(&self.files[self.cursor].0) {
            _ if !self.of_saves => "",
            Kind::ByHand => ": saved by you",
            Kind::Automatic => ": saved automatically",
            Kind::PutAside => ": saved when you restarted",
        };
        format!("{} of {}{about}", self.cursor + 1, self.files.len())
    }
}

impl Screen for FileList {
    fn choices(&self, context: &Context) -> Vec<Choice> {
        let open = accept(if self.of_saves { "Load" } else { "Watch" });
        vec![up_down("Choose"), open, back("Back"), context.quit_choice(), delete()]
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        match (command, self.files.get(self.cursor)) {
            (Command::Back, _) => return Next::Close,
            (Command::Move(by), _) => self.cursor = cycle(self.cursor, by, self.files.len()),
            (Command::Accept, Some((path, _))) if self.of_saves => {
                return Next::Replace(Place::SavedGame(path.clone()));
            }
            (Command::Accept, Some((path, _))) => {
                return Next::Open(Place::ReplayFile(path.clone()));
            }
            (Command::Delete, Some((path, row))) => {
                return Next::Ask(self.question(context, path, row));
            }
            (Command::Confirm, Some((path, _))) => self.delete(context, path.clone()),
            _ => {}
        }
        Next::Stay
    }

    fn select(&mut self, row: usize) -> bool {
        select_under_header(&mut self.cursor, row, self.files.len())
    }

    /// A game played on from one of the replays may have pruned some of them.
    fn resume(&mut self, _context: &mut Context) {
        let chosen = self.files.get(self.cursor).map(|(path, _)| path.clone());
        self.files.retain(|(path, _)| path.exists());
        self.cursor =
            self.files.iter().position(|(path, _)| Some(path) == chosen.as_ref()).unwrap_or(0);
    }

    fn view(&self, _context: &Context) -> View<'_> {
        let title = if self.of_saves { "Saved games" } else { "Replays" };
        let panel = if self.files.is_empty() {
            Panel::new(title, "There are none yet.")
        } else {
            let header = ["Date", "Game", "Score", "Lines", "Time"].map(String::from).into();
            let rows =
                [header].into_iter().chain(self.files.iter().map(|(_, row)| row.clone())).collect();
            Panel {
                rows,
                has_header: true,
                selected: Some(self.cursor + 1),
                ..Panel::new(title, self.subtitle())
            }
        };
        View { panel: Some(panel), ..View::default() }
    }
}
