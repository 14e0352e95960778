//! Opens a file or a text that was dropped on the game.

use std::path::Path;

use anyhow::Result;
use tetris_core::Mode;
use tetris_core::rules::Preset;
use tetris_formats::board::{self, StartingBoard};
use tetris_formats::internal::envelope::{self, Format};
use tetris_formats::save::Save;
use tetris_formats::text::{LARGE, SMALL, check_size};

use super::app::App;
use super::board_field::{self, read_board};
use super::context::Context;
use super::rounds::route_to_replay;
use super::screen::Route;
use crate::play::{Play, Recipe};
use crate::store::files;
use crate::store::menu::is_rules_name;

impl App {
    /// Opens a replay of ours or of TETR.IO's, a save, a rules file or a board, in place of any game, which is saved first.
    pub fn open_file(&mut self, path: &Path) {
        // The file may be the save of that very game.
        let route = self.save_screens().and_then(|_| {
            let store = self.context.store.clone();
            let mebibytes = if is_rules_name(&path.to_string_lossy()) { SMALL } else { LARGE };
            files::read_text(store.storage(), path, mebibytes, |text| {
                route_to_file(&mut self.context, path, text)
            })
        });
        self.leave_for(route);
    }

    /// Starts zen on a fumen or on rows. A field that wants text is given it instead.
    pub fn open_text(&mut self, text: &str) {
        if self.wants_text() {
            return self.text(text);
        }
        let board = read_board(&self.context.store, text);
        let route = board.and_then(|board| route_to_board(&mut self.context, board));
        self.leave_for(route);
    }
}

fn route_to_file(context: &mut Context, path: &Path, text: &str) -> Result<Route> {
    if is_rules_name(&path.to_string_lossy()) {
        let recipe = Recipe::new(tetris_formats::rules::parse(text)?);
        // The player's hand is still on the mouse.
        Ok(Route::Game { play: context.start(&recipe)?.into(), paused: true })
    } else if envelope::name_of(text).as_deref() == Some(Save::NAME) {
        Ok(Route::ReadSave(path.into(), Play::from(Save::parse(text)?).into()))
    } else if text.trim_start().starts_with('{') {
        route_to_replay(text)
    } else {
        check_size(text.len() as u64, SMALL)?;
        route_to_board(context, board::parse(text)?)
    }
}

fn route_to_board(context: &mut Context, board: StartingBoard) -> Result<Route> {
    let rules = context.preset.unwrap_or(Preset::Guideline).rules();
    board_field::start(context, Recipe { mode: Mode::Zen, ..Recipe::new(rules) }, board)
}
