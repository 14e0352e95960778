//! What a screen is, and where it can ask to go. No screen knows another: see `open.rs`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use tetris_core::rules::Preset;
use tetris_core::{Game, Mode};
use tetris_formats::replay::ReplayFile;
use tetris_formats::tetrio::ImportedGame;

use super::commands::{Choice, Command};
use super::context::Context;
use super::transfer::Download;
use crate::drills::DrillChoice;
use crate::keys::{Key, Stroke};
use crate::play::{Play, Recipe};
use crate::view::View;

/// One screen. They stack: closing one shows the one that opened it.
pub(super) trait Screen {
    /// The keys that it takes as commands now. Of two that want one key, the first has it.
    fn choices(&self, context: &Context) -> Vec<Choice>;

    fn command(&mut self, context: &mut Context, command: Command) -> Next;

    /// What to draw. The app adds the notice, and a hint for each of the screen's choices.
    fn view(&self, context: &Context) -> View;

    /// Sees each key first, and returns true to keep it from becoming a command.
    fn key(&mut self, _context: &mut Context, _key: Key, _stroke: Stroke) -> bool {
        false
    }

    /// Moves the cursor to a row of its panel. Returns false if that row cannot be selected.
    fn select(&mut self, _row: usize) -> bool {
        false
    }

    /// Whether its list goes on past the panel's first row, for -1, or its last, for 1.
    fn has_rows_beyond(&self, _by: isize) -> bool {
        false
    }

    /// A click on its bar of progress, this many thousandths along it.
    fn seek(&mut self, _thousandths: u16) {}

    fn wants_text(&self) -> bool {
        false
    }

    /// Characters that were typed or pasted.
    fn text(&mut self, _text: &str) {}

    /// Whether time changes what it shows.
    fn is_running(&self) -> bool {
        false
    }

    /// Whether keys move a piece now.
    fn is_in_play(&self) -> bool {
        false
    }

    /// The first player's game, while its pieces are falling.
    fn game_in_play(&self) -> Option<&Game> {
        None
    }

    /// Whether its boards must be hidden while a question covers it.
    fn is_racing(&self) -> bool {
        false
    }

    /// Real time has passed while it was on top, running or not.
    fn advance(&mut self, _context: &mut Context, _elapsed: Duration) {}

    /// Moves what is only for show, and returns whether it did.
    fn animate(&mut self, _elapsed: Duration) -> bool {
        false
    }

    /// Called when play must stop, as when the window loses focus.
    fn pause(&mut self) {}

    /// It has come to the top: it was opened, or what covered it has gone.
    fn resume(&mut self, _context: &mut Context) {}

    /// Saves what quitting would lose. Returns whether there is a saved game to continue.
    fn save_before_leaving(&mut self, _context: &mut Context) -> Result<bool> {
        Ok(false)
    }

    /// What the player may take away from it now, on a page.
    fn download(&self, _context: &Context) -> Option<Download<'_>> {
        None
    }

    /// Called as the screen is closed.
    fn close(&mut self, _context: &mut Context) {}
}

/// What a command leads to.
pub(super) enum Next {
    Stay,
    Open(Route),
    /// Opens a replay, and starts its review.
    Review(Route),
    /// Opens this in place of every screen but the title.
    Replace(Route),
    Close,
    Ask(Question),
    AskToQuit,
}

/// Somewhere to go.
pub(super) enum Route {
    Game {
        play: Box<Play>,
        paused: bool,
    },
    SavedGame(PathBuf),
    /// A save that has been read already.
    ReadSave(PathBuf, Box<Play>),
    Saves,
    Replay(Box<ReplayFile>),
    ReplayFile(PathBuf),
    /// The rounds of an imported match.
    Rounds(Vec<ImportedGame>),
    /// The players' games of one of them, and its number.
    Round(Vec<ReplayFile>, usize),
    Replays,
    Leaderboard(Preset, Mode),
    Progress,
    Drills,
    Drill(Box<DrillChoice>),
    /// Asks for an opener, and starts this drill on it.
    SetupField(Box<DrillChoice>),
    Settings,
    /// Asks for a board, and starts this game on it.
    BoardField(Box<Recipe>),
}

impl Route {
    pub(super) fn new_game(play: Play) -> Self {
        Self::Game { play: play.into(), paused: false }
    }
}

/// A question to answer with yes or no. It covers the screen that asks it.
pub(super) struct Question {
    pub(super) title: &'static str,
    pub(super) text: String,
    /// The hint for yes, such as "Yes, delete".
    pub(super) yes: &'static str,
    /// What the screen is told if the answer is yes.
    pub(super) command: Command,
}

impl Question {
    pub(super) fn new(
        title: &'static str,
        text: impl Into<String>,
        yes: &'static str,
        command: Command,
    ) -> Self {
        Self { title, text: text.into(), yes, command }
    }
}
