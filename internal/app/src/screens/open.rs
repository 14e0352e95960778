//! The one place where screens are made.

use anyhow::Result;

use super::board_field::BoardField;
use super::context::Context;
use super::file_list::FileList;
use super::game::GameScreen;
use super::leaderboard::Leaderboard;
use super::progress::Progress;
use super::screen::{Place, Screen};
use super::settings::SettingsScreen;
use super::viewer::Viewer;

pub(super) fn open(context: &Context, place: Place) -> Result<Box<dyn Screen>> {
    Ok(match place {
        Place::Game { play, paused } => Box::new(GameScreen::new(context, *play, paused)?),
        Place::SavedGame(path) => Box::new(GameScreen::load(context, &path)?),
        Place::Saves => Box::new(FileList::saves(context)?),
        Place::Replay(replay) => Box::new(Viewer::new(*replay)?),
        Place::ReplayFile(path) => Box::new(Viewer::open(context, &path)?),
        Place::Replays => Box::new(FileList::replays(context)?),
        Place::Leaderboard(preset, mode) => Box::new(Leaderboard::new(context, preset, mode)?),
        Place::Progress => Box::new(Progress::new(context)?),
        Place::BoardField(recipe) => Box::new(BoardField::new(*recipe)),
        Place::Settings => Box::new(SettingsScreen::new(context)),
    })
}
