//! The menu of drills.

use tetris_core::rules::Preset;

use super::commands::{Choice, Command, accept, back, cycle, left_right, up_down};
use super::context::Context;
use super::screen::{Next, Route, Screen};
use crate::drills::{DrillChoice, DrillKind, LEVELS, OPENERS, level_of, pieces_at};
use crate::view::{Panel, RowKind, View, row};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Play,
    Level,
    Setup,
    Mirror,
    Board,
}

/// Each row, with the drill that it starts.
const ITEMS: [(DrillKind, Item); 7] = [
    (DrillKind::Finesse, Item::Play),
    (DrillKind::Perfect, Item::Play),
    (DrillKind::Perfect, Item::Level),
    (DrillKind::Opener, Item::Play),
    (DrillKind::Opener, Item::Setup),
    (DrillKind::Opener, Item::Mirror),
    (DrillKind::Opener, Item::Board),
];

#[derive(Default)]
pub(super) struct DrillMenu {
    cursor: usize,
    preset: Option<Preset>,
    /// Each drill's streaks, in words.
    streaks: [String; 3],
    /// The level that the player has reached, and the one that is shown.
    levels: [u32; 2],
    opener: usize,
    mirror: bool,
}

impl DrillMenu {
    pub(super) fn new(context: &Context) -> Self {
        Self { preset: context.preset, ..Self::default() }
    }

    fn route(&self) -> Route {
        let (kind, item) = ITEMS[self.cursor];
        let mut choice = Box::new(DrillChoice::in_menu(kind, self.preset));
        match kind {
            DrillKind::Finesse => {}
            DrillKind::Perfect => {
                choice.level = Some(self.levels[1]).filter(|&it| it != self.levels[0])
            }
            DrillKind::Opener => {
                (choice.opener, choice.mirror) =
                    ((item != Item::Board).then_some(self.opener), self.mirror)
            }
        }
        if item == Item::Board { Route::SetupField(choice) } else { Route::Drill(choice) }
    }
}

impl Screen for DrillMenu {
    fn choices(&self, context: &Context) -> Vec<Choice> {
        vec![
            up_down("Choose"),
            left_right("Change"),
            accept("Play"),
            back("Back"),
            context.quit_choice(),
        ]
    }

    fn command(&mut self, _context: &mut Context, command: Command) -> Next {
        match (command, ITEMS[self.cursor]) {
            (Command::Back, _) => return Next::Close,
            (Command::Accept, _) => return Next::Open(self.route()),
            (Command::Move(by), _) => self.cursor = cycle(self.cursor, by, ITEMS.len()),
            (Command::Change(by), (DrillKind::Perfect, _)) => {
                self.levels[1] = 1 + cycle(self.levels[1] as usize - 1, by, LEVELS as usize) as u32
            }
            (Command::Change(_), (_, Item::Mirror)) => self.mirror = !self.mirror,
            (Command::Change(by), (DrillKind::Opener, Item::Play | Item::Setup)) => {
                self.opener = cycle(self.opener, by, OPENERS.len())
            }
            _ => {}
        }
        Next::Stay
    }

    fn select(&mut self, row: usize) -> bool {
        (row < ITEMS.len()).then(|| self.cursor = row).is_some()
    }

    fn resume(&mut self, context: &mut Context) {
        for kind in DrillKind::ALL {
            let record = context.store.drill(kind);
            if record.rounds > 0 {
                self.streaks[kind as usize] =
                    format!("streak {}, best {}", record.streak(), record.best);
            }
            if kind == DrillKind::Perfect {
                self.levels = [level_of(record.rating); 2];
            }
        }
    }

    fn view(&self, _context: &Context) -> View {
        let stepper = |label, value: &str| row(label, value).of_kind(RowKind::Stepper);
        let rows = ITEMS.map(|(kind, item)| match item {
            Item::Play => row(
                ["Finesse", "Perfect clear", "Opener"][kind as usize],
                &self.streaks[kind as usize],
            ),
            Item::Level => stepper("  Level", &self.levels[1].to_string()),
            Item::Setup => stepper("  Setup", OPENERS[self.opener].1),
            Item::Mirror => stepper("  Mirror", if self.mirror { "counts too" } else { "no" }),
            Item::Board => row("  From a board or fumen", ""),
        });
        let about = match ITEMS[self.cursor] {
            (_, Item::Level) => {
                format!("Clears of {} pieces; it rises as you win", pieces_at(self.levels[1]))
            }
            (_, Item::Mirror) => "Whether the setup may face either way".into(),
            (_, Item::Board) => "Build a setup of your own".into(),
            (kind, _) => kind.about().into(),
        };
        View::of_panel(Panel {
            rows: rows.into(),
            selected: Some(self.cursor),
            ..Panel::new("Drills", about)
        })
    }
}
