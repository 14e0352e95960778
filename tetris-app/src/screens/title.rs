//! The title menu.

use std::path::PathBuf;

use tetris_core::Mode;
use tetris_core::rules::{LevelUp, Preset};

use super::commands::{
    Choice, Command, accept, choice, cycle, left_right, letter, neighbour, up_down,
};
use super::context::{Context, Frontend};
use super::screen::{Next, Place, Screen};
use crate::modes::{self, MODES};
use crate::opponent::{Opponent, Strength};
use crate::play::Recipe;
use crate::store::saves;
use crate::summary::game_name;
use crate::view::{Panel, PanelKind, View, row};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Continue,
    Play,
    Preset,
    Mode,
    Goal,
    Level,
    Opponent,
    Load,
    Leaderboard,
    Replays,
    Settings,
    Quit,
}

const ITEMS: [Item; 12] = [
    Item::Continue,
    Item::Play,
    Item::Preset,
    Item::Mode,
    Item::Goal,
    Item::Level,
    Item::Opponent,
    Item::Load,
    Item::Leaderboard,
    Item::Replays,
    Item::Settings,
    Item::Quit,
];

const OPPONENTS: [Option<Opponent>; 5] = [
    None,
    Some(Opponent::Bot(Strength::Normal)),
    Some(Opponent::Bot(Strength::Hard)),
    Some(Opponent::Bot(Strength::Easy)),
    Some(Opponent::Human),
];

pub(super) struct Title {
    cursor: usize,
    /// The newest save that opens, and a few words about it.
    unfinished: Option<(PathBuf, String)>,
    /// Until one is chosen, it follows the opponent.
    preset: Option<Preset>,
    mode: Mode,
    level: Option<u32>,
    opponent: Option<Opponent>,
}

impl Title {
    pub(super) fn new() -> Self {
        Self {
            cursor: 0,
            unfinished: None,
            preset: None,
            mode: Mode::Endless,
            level: None,
            opponent: None,
        }
    }

    fn items(&self) -> Vec<Item> {
        let is_shown = |item: &Item| match item {
            Item::Continue => self.unfinished.is_some(),
            Item::Goal => self.mode.lines().is_some(),
            _ => true,
        };
        ITEMS.into_iter().filter(is_shown).collect()
    }

    fn preset(&self) -> Preset {
        self.preset.unwrap_or(Opponent::default_preset(self.opponent))
    }

    /// The start levels to offer. Where every piece is a level, they are the hundreds.
    fn levels(&self) -> Vec<u32> {
        let rules = self.preset().rules();
        let step = if rules.level_up() == LevelUp::Pieces { 100 } else { 1 };
        rules.start_levels().step_by(step).collect()
    }

    /// The level that was chosen, or the nearest below it that this preset offers.
    fn level(&self) -> u32 {
        let levels = self.levels();
        levels.iter().copied().rfind(|&level| Some(level) <= self.level).unwrap_or(levels[0])
    }

    fn change(&mut self, context: &Context, by: isize) {
        match self.items()[self.cursor] {
            Item::Preset => self.preset = Some(neighbour(Preset::ALL, self.preset(), by)),
            Item::Mode => self.mode = neighbour(&MODES, modes::usual(self.mode), by),
            Item::Goal => self.mode = neighbour(&modes::offered_goals(self.mode), self.mode, by),
            Item::Level => self.level = Some(neighbour(&self.levels(), self.level(), by)),
            Item::Opponent => {
                let offered = OPPONENTS.len() - usize::from(context.frontend != Frontend::Window);
                self.opponent = neighbour(&OPPONENTS[..offered], self.opponent, by);
            }
            _ => {}
        }
    }

    fn open(&self, context: &mut Context, item: Item) -> Next {
        match (item, &self.unfinished) {
            (Item::Continue, Some((path, _))) => Next::Open(Place::SavedGame(path.clone())),
            (Item::Load, _) => Next::Open(Place::Saves),
            (Item::Leaderboard, _) => Next::Open(Place::Leaderboard(self.preset(), self.mode)),
            (Item::Replays, _) => Next::Open(Place::Replays),
            (Item::Settings, _) => Next::Open(Place::Settings),
            (Item::Quit, _) => Next::AskToQuit,
            _ => {
                let recipe = Recipe::new(self.preset().rules());
                let recipe = Recipe {
                    mode: self.mode,
                    level: Some(self.level()),
                    opponent: self.opponent,
                    ..recipe
                };
                let play = recipe
                    .start_or_seed(context.settings.handling, (context.seeds)())
                    .map_err(Into::into);
                let play = context.report(play).map(Box::new);
                play.map_or(Next::Stay, |play| Next::Open(Place::Game { play, paused: false }))
            }
        }
    }

    fn row(&self, item: Item) -> Vec<String> {
        let option = |label, value: &dyn std::fmt::Display| row(label, format!("‹ {value} ›"));
        match item {
            Item::Continue => {
                row("Continue", self.unfinished.as_ref().map_or("", |(_, about)| about))
            }
            Item::Play => row("Play", ""),
            Item::Preset => option("Preset", &self.preset()),
            Item::Mode => option("Mode", &self.mode.name()),
            Item::Goal => option("Goal", &format!("{} lines", self.mode.lines().unwrap_or(0))),
            Item::Level => option("Level", &self.level()),
            Item::Opponent => match self.opponent {
                None => option("Opponent", &"none"),
                Some(Opponent::Bot(strength)) => {
                    option("Opponent", &format!("{} bot", strength.name()))
                }
                Some(Opponent::Human) => option("Opponent", &"second player"),
            },
            Item::Load => row("Load a game", ""),
            Item::Leaderboard => row("Leaderboard", ""),
            Item::Replays => row("Replays", ""),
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
        choices.push(context.quit_choice());
        choices
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        match command {
            Command::Move(by) => self.cursor = cycle(self.cursor, by, self.items().len()),
            Command::Change(by) => self.change(context, by),
            Command::Accept => return self.open(context, self.items()[self.cursor]),
            Command::Continue => return self.open(context, Item::Continue),
            _ => {}
        }
        Next::Stay
    }

    fn view(&self, _context: &Context) -> View<'_> {
        let about = match self.preset() {
            _ if matches!(self.items()[self.cursor], Item::Mode | Item::Goal) => {
                modes::about(self.mode)
            }
            Preset::Classic => "Simple rules: no hold, no kicks, one speed",
            Preset::Swing => "Simple rules: one-way turns, five speeds",
            Preset::Guideline => "Modern rules: hold, kicks (SRS), T-spins",
            Preset::Arcade => "Grand Master: 999 levels, grades, 20G",
            Preset::League => "Like TETR.IO: all spins, B2B surges",
            _ => "As on the NES: no hold and no hard drop",
        };
        let rows = self.items().iter().map(|&item| self.row(item)).collect();
        let panel = Panel {
            kind: PanelKind::Title,
            rows,
            selected: Some(self.cursor),
            ..Panel::new("Tetris", about)
        };
        View { panel: Some(panel), ..View::default() }
    }

    fn resume(&mut self, context: &mut Context) {
        let item = self.items()[self.cursor];
        let before = self.unfinished.take().map(|(path, _)| path);
        self.unfinished = context.store.saves().into_iter().find_map(|(path, _)| {
            let play = saves::read(&path).ok().filter(|play| !play.is_over())?;
            context.check_opponent(play.opponent()).ok()?;
            Some((path, format!("{}, {} points", game_name(play.game()), play.game().score())))
        });
        let is_new =
            self.unfinished.as_ref().is_some_and(|(path, _)| Some(path) != before.as_ref());
        self.cursor =
            self.items().iter().position(|&other| other == item).filter(|_| !is_new).unwrap_or(0);
    }
}
