//! The title menu.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use tetris_core::Mode;
use tetris_core::rules::Preset;

use super::commands::{Choice, Command, accept, choice, cycle, left_right, letter, up_down};
use super::context::{Context, Frontend};
use super::demo::Demo;
use super::game_choice::{GameChoice, Part};
use super::screen::{Next, Route, Screen};
use super::transfer::Request;
use crate::store::menu::Menu;
use crate::store::saves;
use crate::summary::game_name;
use crate::view::{Panel, PanelKind, Row, RowKind, View, row};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Continue,
    Play,
    Choose(Part),
    Board,
    Drills,
    Load,
    OpenFile,
    Leaderboard,
    Replays,
    Progress,
    Settings,
    Quit,
}

const ITEMS: [Item; 18] = [
    Item::Continue,
    Item::Play,
    Item::Choose(Part::Rules),
    Item::Choose(Part::Mode),
    Item::Choose(Part::Goal),
    Item::Board,
    Item::Choose(Part::Level),
    Item::Choose(Part::Opponent),
    Item::Choose(Part::BotSpeed),
    Item::Choose(Part::Wins),
    Item::Drills,
    Item::Load,
    Item::OpenFile,
    Item::Leaderboard,
    Item::Replays,
    Item::Progress,
    Item::Settings,
    Item::Quit,
];

pub(super) struct Title {
    cursor: usize,
    /// The newest save that opens, and a few words about it.
    unfinished: Option<(PathBuf, String)>,
    selection: GameChoice,
    /// The choice as it was last read or written.
    remembered: Menu,
    demo: Option<Demo>,
    is_page: bool,
}

impl Title {
    pub(super) fn new(context: &Context) -> Self {
        let selection = GameChoice::new(context, context.store.menu().unwrap_or_default());
        let remembered = selection.menu.clone();
        let is_page = context.frontend == Frontend::Page;
        Self { cursor: 0, unfinished: None, remembered, selection, demo: None, is_page }
    }

    /// Gives the screen the chosen game's look, and has the bot play it.
    fn show_choice(&mut self, context: &mut Context) {
        let recipe = self.selection.recipe().ok();
        context.preset = recipe.as_ref().and_then(|recipe| Preset::of(&recipe.rules));
        self.demo = recipe.and_then(|recipe| Demo::new(recipe, context.store.platform.seed()));
    }

    fn change(&mut self, context: &mut Context, part: Part, by: isize) {
        self.selection.change(context, part, by);
        self.show_choice(context);
    }

    fn items(&self) -> Vec<Item> {
        let is_shown = |item: &Item| match *item {
            Item::Continue => self.unfinished.is_some(),
            Item::Choose(part) => self.selection.has(part),
            Item::Board => self.selection.menu.mode == Mode::Zen,
            Item::OpenFile => self.is_page,
            Item::Quit => !self.is_page,
            _ => true,
        };
        ITEMS.into_iter().filter(is_shown).collect()
    }

    fn open(&mut self, context: &mut Context, item: Item) -> Result<Next> {
        self.remember(context);
        // A rules file may have been edited since it was chosen.
        self.selection.read_files(context);
        Ok(Next::Open(match (item, &self.unfinished) {
            (Item::Continue, Some((path, _))) => Route::SavedGame(path.clone()),
            (Item::Board, _) => Route::BoardField(self.selection.recipe()?.into()),
            (Item::Drills, _) => Route::Drills,
            (Item::Load, _) => Route::Saves,
            (Item::OpenFile, _) => {
                context.request = Some(Request::PickFile);
                return Ok(Next::Stay);
            }
            (Item::Leaderboard, _) => {
                Route::Leaderboard(self.selection.preset(), self.selection.menu.mode)
            }
            (Item::Replays, _) => Route::Replays,
            (Item::Progress, _) => Route::Progress,
            (Item::Settings, _) => Route::Settings,
            (Item::Quit, _) => return Ok(Next::AskToQuit),
            (Item::Continue | Item::Play | Item::Choose(_), _) => {
                Route::new_game(context.start(&self.selection.recipe()?)?)
            }
        }))
    }

    fn remember(&mut self, context: &mut Context) {
        if self.remembered != self.selection.menu {
            self.remembered = self.selection.menu.clone();
            context.report(context.store.write_menu(&self.remembered));
        }
    }

    fn row(&self, item: Item) -> Row {
        match item {
            Item::Continue => {
                row("Continue", self.unfinished.as_ref().map_or("", |(_, about)| about))
            }
            Item::Play => row("Play", ""),
            Item::Choose(part) => {
                let (label, value) = self.selection.shown(part);
                row(label, value).of_kind(RowKind::Stepper)
            }
            Item::Board => row("Play from a board or fumen", ""),
            Item::Drills => row("Drills", ""),
            Item::Load => row("Load a game", ""),
            Item::OpenFile => row("Open a file", ""),
            Item::Leaderboard => row("Leaderboard", ""),
            Item::Replays => row("Replays", ""),
            Item::Progress => row("Progress", ""),
            Item::Settings => row("Settings", ""),
            Item::Quit => row("Quit", ""),
        }
    }
}

impl Screen for Title {
    fn choices(&self, context: &Context) -> Vec<Choice> {
        let mut choices = vec![up_down("Choose"), left_right("Change"), accept("Select")];
        choices.extend(
            self.unfinished.iter().map(|_| choice("Continue", Command::Continue, [letter('c')])),
        );
        choices.extend((!self.is_page).then(|| context.quit_choice()));
        choices
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        self.demo.iter_mut().for_each(Demo::wake);
        let item =
            if command == Command::Continue { Item::Continue } else { self.items()[self.cursor] };
        match (command, item) {
            (Command::Move(by), _) => self.cursor = cycle(self.cursor, by, self.items().len()),
            (Command::Change(by), Item::Choose(part)) => self.change(context, part, by),
            (Command::Change(by), _) => self.change(context, Part::Rules, by),
            (Command::Accept | Command::Continue, _) => {
                let next = self.open(context, item);
                return context.report_mistake(next).unwrap_or(Next::Stay);
            }
            _ => {}
        }
        Next::Stay
    }

    fn select(&mut self, row: usize) -> bool {
        self.demo.iter_mut().for_each(Demo::wake);
        (row < self.items().len()).then(|| self.cursor = row).is_some()
    }

    fn animate(&mut self, elapsed: Duration) -> bool {
        self.demo.as_mut().is_some_and(|demo| demo.advance(elapsed))
    }

    fn pause(&mut self) {
        self.demo.iter_mut().for_each(Demo::rest);
    }

    fn close(&mut self, context: &mut Context) {
        self.remember(context);
    }

    fn view(&self, _context: &Context) -> View {
        let about = match self.items()[self.cursor] {
            Item::Choose(part) => self.selection.about(part),
            Item::Continue => "Go on with your last game".into(),
            Item::Board => self.selection.about(Part::Mode),
            Item::Drills => "Train finesse, perfect clears and openers".into(),
            _ => self.selection.caption(),
        };
        let rows = self.items().iter().map(|&item| self.row(item)).collect();
        let panel = Panel {
            kind: PanelKind::Title,
            rows,
            selected: Some(self.cursor),
            ..Panel::new("Tetris", about)
        };
        View { demo: self.demo.as_ref().map(Demo::view), ..View::of_panel(panel) }
    }

    fn resume(&mut self, context: &mut Context) {
        self.show_choice(context);
        let item = self.items()[self.cursor];
        let before = self.unfinished.take().map(|(path, _)| path);
        let files = context.report(context.store.saves()).unwrap_or_default();
        self.unfinished = files.into_iter().map(|file| file.path).find_map(|path| {
            let play =
                saves::read(context.store.storage(), &path).ok().filter(|play| !play.is_over())?;
            context.check_opponent(play.opponent()).ok()?;
            let ([ours, theirs], name) = (play.series().wins, game_name(play.game()));
            Some(match play.series().goal {
                1 => (path, format!("{name}, {} points", play.game().score())),
                _ => (path, format!("{name} versus, {ours} to {theirs}")),
            })
        });
        let is_new =
            self.unfinished.as_ref().is_some_and(|(path, _)| Some(path) != before.as_ref());
        self.cursor =
            self.items().iter().position(|&other| other == item).filter(|_| !is_new).unwrap_or(0);
    }
}
