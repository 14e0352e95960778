//! The one route where screens are made.

use anyhow::Result;

use super::board_field::BoardField;
use super::context::Context;
use super::file_list::FileList;
use super::game::GameScreen;
use super::leaderboard::Leaderboard;
use super::progress::Progress;
use super::screen::{Route, Screen};
use super::settings::SettingsScreen;
use super::viewer::Viewer;

pub(super) fn open(context: &Context, route: Route) -> Result<Box<dyn Screen>> {
    Ok(match route {
        Route::Game { play, paused } => Box::new(GameScreen::new(context, *play, paused)?),
        Route::SavedGame(path) => Box::new(GameScreen::load(context, &path)?),
        Route::Saves => Box::new(FileList::saves(context)?),
        Route::Replay(replay) => Box::new(Viewer::new(*replay)?),
        Route::ReplayFile(path) => Box::new(Viewer::open(context, &path)?),
        Route::Replays => Box::new(FileList::replays(context)?),
        Route::Leaderboard(preset, mode) => Box::new(Leaderboard::new(context, preset, mode)?),
        Route::Progress => Box::new(Progress::new(context)?),
        Route::BoardField(recipe) => Box::new(BoardField::new(*recipe)),
        Route::Settings => Box::new(SettingsScreen::new(context)),
    })
}
