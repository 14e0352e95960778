//! The one route where screens are made.

use anyhow::Result;
use tetris_formats::text::LARGE;

use super::board_field::BoardField;
use super::context::Context;
use super::drill::DrillScreen;
use super::drill_menu::DrillMenu;
use super::file_list::FileList;
use super::game::GameScreen;
use super::leaderboard::Leaderboard;
use super::progress::Progress;
use super::rounds::{Rounds, route_to_replay};
use super::screen::{Route, Screen};
use super::settings::SettingsScreen;
use super::viewer::Viewer;
use crate::store::files;

pub(super) fn open(context: &Context, route: Route) -> Result<Box<dyn Screen>> {
    Ok(match route {
        Route::Game { play, paused } => Box::new(GameScreen::new(context, *play, paused)?),
        Route::SavedGame(path) => Box::new(GameScreen::load(context, &path)?),
        Route::ReadSave(path, play) => Box::new(GameScreen::of_save(context, &path, *play)?),
        Route::Saves => Box::new(FileList::saves(context)?),
        Route::Replay(replay) => Box::new(Viewer::new(vec![*replay], None)?),
        Route::ReplayFile(path) => open(
            context,
            files::read_text(context.store.storage(), &path, LARGE, route_to_replay)?,
        )?,
        Route::Rounds(games) => Box::new(Rounds::new(games)),
        Route::Round(games, round) => Box::new(Viewer::new(games, Some(round))?),
        Route::Replays => Box::new(FileList::replays(context)?),
        Route::Leaderboard(preset, mode) => Box::new(Leaderboard::new(context, preset, mode)?),
        Route::Progress => Box::new(Progress::new(context)?),
        Route::Drills => Box::new(DrillMenu::new(context)),
        Route::Drill(choice) => Box::new(DrillScreen::new(context, &choice)?),
        Route::SetupField(choice) => Box::new(BoardField::for_drill(choice)),
        Route::BoardField(recipe) => Box::new(BoardField::new(*recipe)),
        Route::Settings => Box::new(SettingsScreen::new(context)),
    })
}
