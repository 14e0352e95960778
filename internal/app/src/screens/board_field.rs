//! Asks for the board that a zen game starts on.

use anyhow::Result;

use super::commands::{Choice, Command, accept, back, choice};
use super::context::Context;
use super::screen::{Next, Place, Screen};
use crate::board_file;
use crate::keys::Key;
use crate::play::{Play, Recipe};
use crate::text::{self, printable};
use crate::view::{Panel, Row, View};

/// How much of the end of the text is shown: lines, and characters of each.
const SHOWN: (usize, usize) = (10, 44);

pub(super) struct BoardField {
    recipe: Recipe,
    text: String,
}

impl BoardField {
    pub(super) fn new(recipe: Recipe) -> Self {
        Self { recipe, text: String::new() }
    }

    fn start(&self, context: &mut Context) -> Result<(Play, Option<String>)> {
        let mut board = board_file::read_typed(&self.text)?;
        let warning = board.warning.take();
        let recipe = self.recipe.clone().with_board(board);
        let play = recipe.start_or_seed(context.settings.handling, (context.seeds)())?;
        Ok((play, warning))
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
                let started = self.start(context);
                if let Some((play, warning)) = context.correct(started) {
                    warning
                        .into_iter()
                        .for_each(|warning| context.say(text::capitalised(&warning)));
                    return Next::Replace(Place::Game { play: play.into(), paused: false });
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn view(&self, _context: &Context) -> View<'_> {
        let end_of = |line: &str| {
            let cut = line.char_indices().nth_back(SHOWN.1).map(|(at, _)| &line[at..]);
            Row::new([cut.map_or_else(|| printable(line), |end| format!("…{}", printable(end)))])
        };
        let mut rows: Vec<_> = self.text.rsplit('\n').take(SHOWN.0).map(end_of).collect();
        rows[0].cells[0].push('_');
        rows.reverse();
        let about = "Paste a fumen or rows, or type a file's path";
        let panel =
            Panel { selected: Some(rows.len() - 1), rows, ..Panel::new("Starting board", about) };
        View::of_panel(panel)
    }

    fn wants_text(&self) -> bool {
        true
    }

    fn text(&mut self, text: &str) {
        if (self.text.len() + text.len()) as u64 <= text::SMALL << 20 {
            // A terminal pastes the end of a line as a carriage return.
            self.text += &text.replace("\r\n", "\n").replace('\r', "\n");
        }
    }
}
