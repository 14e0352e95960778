//! Asks for the board that a zen game starts on, or for the setup of an opener drill.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use tetris_formats::board::{self, StartingBoard, has_fumen};
use tetris_formats::internal::wording::shortened;
use tetris_formats::text::{SMALL, printable};

use super::commands::{Choice, Command, accept, back, choice};
use super::context::{Context, Frontend};
use super::screen::{Next, Route, Screen};
use crate::drills::{Drill, DrillChoice};
use crate::keys::Key;
use crate::play::Recipe;
use crate::store::{Store, files};
use crate::text;
use crate::view::{Panel, Row, View};

/// How much of the end of the text is shown: lines, and characters of each.
const SHOWN: (usize, usize) = (10, 44);

enum Purpose {
    Zen(Box<Recipe>),
    Drill(Box<DrillChoice>),
}

pub(super) struct BoardField {
    purpose: Purpose,
    text: String,
}

impl BoardField {
    pub(super) fn new(recipe: Recipe) -> Self {
        Self { purpose: Purpose::Zen(recipe.into()), text: String::new() }
    }

    pub(super) fn for_drill(choice: Box<DrillChoice>) -> Self {
        Self { purpose: Purpose::Drill(choice), text: String::new() }
    }

    fn route(&self, context: &mut Context) -> Result<Route> {
        let (store, typed) = (&context.store, &self.text);
        let mut choice = match &self.purpose {
            Purpose::Zen(recipe) => {
                let board = read_board(store, typed)?;
                return start(context, Recipe::clone(recipe), board);
            }
            Purpose::Drill(choice) => choice.clone(),
        };
        choice.setups = match file_named(store, typed) {
            Some(path) => files::read_text(store.storage(), &path, SMALL, board::parse_setups)?,
            None if has_fumen(typed) => board::parse_setups(typed)?,
            None => vec![read_board(store, typed)?.stack],
        };
        // Tried here, so that a mistake goes from the screen once it is put right.
        Drill::new(&choice, store, 0)?;
        Ok(Route::Drill(choice))
    }
}

impl Screen for BoardField {
    fn choices(&self, _context: &Context) -> Vec<Choice> {
        vec![
            accept("Play"),
            choice("Erase", Command::Erase, [Key::Backspace]),
            choice("Erase all", Command::Delete, [Key::Delete]),
            back("Back"),
        ]
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        match command {
            Command::Back => return Next::Close,
            Command::Erase => _ = self.text.pop(),
            Command::Delete => self.text.clear(),
            Command::Accept if self.text.trim().is_empty() => {
                context.say("Paste or type a board first.")
            }
            Command::Accept => {
                let started = self.route(context);
                return context.report_mistake(started).map_or(Next::Stay, Next::Replace);
            }
            _ => {}
        }
        Next::Stay
    }

    fn view(&self, context: &Context) -> View {
        let end_of = |line: &str| {
            let cut = line.char_indices().nth_back(SHOWN.1).map(|(at, _)| &line[at..]);
            Row::new([cut.map_or_else(|| printable(line), |end| format!("…{}", printable(end)))])
        };
        let mut rows: Vec<_> = self.text.rsplit('\n').take(SHOWN.0).map(end_of).collect();
        rows[0].cells[0] += &context.cursor();
        rows.reverse();
        let about = match context.frontend {
            Frontend::Page => "Paste a fumen or rows",
            _ => "Paste a fumen or rows, or type a file's path",
        };
        let title =
            if matches!(self.purpose, Purpose::Zen(_)) { "Starting board" } else { "Opener" };
        let panel = Panel { selected: Some(rows.len() - 1), rows, ..Panel::new(title, about) };
        View::of_panel(panel)
    }

    fn wants_text(&self) -> bool {
        true
    }

    fn text(&mut self, text: &str) {
        if (self.text.len() + text.len()) as u64 <= SMALL << 20 {
            // A terminal pastes the end of a line as a carriage return.
            self.text += &text.replace("\r\n", "\n").replace('\r', "\n");
        }
    }
}

/// Starts a game on a board, and passes on the board's warning.
pub(super) fn start(
    context: &mut Context,
    recipe: Recipe,
    mut board: StartingBoard,
) -> Result<Route> {
    let warning = board.warning.take();
    let play = context.start(&recipe.with_board(board))?;
    warning.into_iter().for_each(|warning| context.say(text::capitalised(&warning)));
    Ok(Route::new_game(play))
}

/// Reads what was typed or pasted into a field: a fumen, a file's path, or the rows themselves.
pub(super) fn read_board(store: &Store, typed: &str) -> Result<StartingBoard> {
    if let Some(path) = file_named(store, typed) {
        return files::read_text(store.storage(), &path, SMALL, board::parse);
    }
    let name = unquoted(typed);
    let parsed = board::parse(typed);
    if name.contains('\n') || has_fumen(typed) {
        return Ok(parsed?);
    }
    let one_row = parsed.ok().filter(|board| board.stack.board().stack_height() > 0);
    one_row.with_context(|| format!("`{}` is not a file, a fumen or a board", shortened(name, 40)))
}

fn file_named(store: &Store, typed: &str) -> Option<PathBuf> {
    let name = unquoted(typed);
    let in_home =
        name.strip_prefix("~/").and_then(|rest| Some(store.folders.home.as_ref()?.join(rest)));
    let path = in_home.unwrap_or_else(|| name.into());
    store.storage().info(&path).is_ok_and(|found| found.is_file).then_some(path)
}

/// A file that is dragged onto a terminal comes in quotes.
fn unquoted(typed: &str) -> &str {
    typed.trim().trim_matches(['"', '\''])
}
