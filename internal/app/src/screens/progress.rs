//! The best of each game and drill, and a chart of its recent results.

use std::time::Duration;

use anyhow::Result;

use super::commands::{Choice, Command, accept, back, cycle, select_under_header, up_down};
use super::context::Context;
use super::screen::{Next, Route, Screen};
use super::transfer::Download;
use crate::drills::{DrillChoice, DrillKind};
use crate::store::drills::DrillRecord;
use crate::store::entry::{Entry, Order};
use crate::text::tenths_time;
use crate::view::{Chart, Panel, Row, View};

/// How many results a chart shows.
const CHARTED: usize = 50;

/// One preset, mode and goal.
struct Record {
    /// The top of its leaderboard.
    best: Option<Entry>,
    /// Oldest first. There is at least one.
    results: Vec<Entry>,
}

impl Record {
    fn last(&self) -> &Entry {
        &self.results[self.results.len() - 1]
    }

    fn row(&self) -> Row {
        let best = self.best.as_ref().map_or("-".into(), Entry::result);
        let last = self.last();
        Row::new([last.list_title(), best, last.result(), self.results.len().to_string()])
    }

    fn chart(&self) -> Chart {
        let recent = &self.results[self.results.len().saturating_sub(CHARTED)..];
        let order = self.last().order();
        let value = |entry: &Entry| match order {
            Order::Time => entry.millis,
            Order::Score => entry.score,
            Order::Grade => entry.level.unwrap_or(0).into(),
        };
        let label = |value: u64| match order {
            Order::Time => tenths_time(Duration::from_millis(value)),
            Order::Score | Order::Grade => value.to_string(),
        };
        let top = recent.iter().map(value).max().unwrap_or(0).max(1);
        let least = recent.iter().map(value).min().unwrap_or(0);
        // The scale starts a little under the least, so that small gains show and no bar is empty.
        let bottom = if least == top { 0 } else { least.saturating_sub((top - least).div_ceil(4)) };
        let games = match recent.len() {
            1 => "the only game".into(),
            count => format!("the last {count} games"),
        };
        Chart {
            caption: match order {
                Order::Time => format!("Time of {games}; lower is better"),
                Order::Score => format!("Score of {games}"),
                Order::Grade => format!("Level of {games}"),
            },
            heights: recent
                .iter()
                .map(|entry| (value(entry) - bottom) as f32 / (top - bottom) as f32)
                .collect(),
            best: (0..recent.len()).rev().max_by_key(|&index| recent[index].merit()).unwrap_or(0),
            bottom: label(bottom),
            top: label(top),
        }
    }
}

/// A drill's results are its streaks, and its games are its rounds.
fn drill_row((kind, record): &(DrillKind, DrillRecord)) -> Row {
    let in_a_row = |streak| format!("{streak} in a row");
    let title = format!("{} drill", kind.name());
    Row::new([title, in_a_row(record.best), in_a_row(record.streak()), record.rounds.to_string()])
}

fn drill_chart(streaks: &[u32]) -> Chart {
    let streaks = &streaks[streaks.len().saturating_sub(CHARTED)..];
    let best = (0..streaks.len()).rev().max_by_key(|&index| streaks[index]).unwrap_or(0);
    let top = streaks[best].max(1);
    Chart {
        caption: "Length of the latest streaks".into(),
        heights: streaks.iter().map(|&streak| streak as f32 / top as f32).collect(),
        best,
        bottom: "0".into(),
        top: top.to_string(),
    }
}

pub(super) struct Progress {
    /// The one that was played last is first.
    records: Vec<Record>,
    /// Those that have been played. They follow the games.
    drills: Vec<(DrillKind, DrillRecord)>,
    cursor: usize,
    /// Whether it has opened a leaderboard or a drill since it was read.
    was_covered: bool,
}

impl Progress {
    pub(super) fn new(context: &Context) -> Result<Self> {
        let (scores, mut results) = (context.store.scores()?, context.store.history());
        // The leaderboard also has games from before the history began, and those added by command.
        for (_, entry) in scores.entries() {
            if !results.iter().any(|result| result.is_same_game(entry)) {
                let place = results.iter().position(|result| result.date > entry.date);
                results.insert(place.unwrap_or(results.len()), entry.clone());
            }
        }
        let mut records: Vec<Record> = Vec::new();
        for result in results.into_iter().rev() {
            match records.iter_mut().find(|record| record.last().rivals(&result)) {
                Some(record) => record.results.push(result),
                None => {
                    let mut entries = scores.entries().map(|(_, entry)| entry);
                    let best = entries.find(|entry| entry.rivals(&result)).cloned();
                    records.push(Record { best, results: vec![result] });
                }
            }
        }
        records.iter_mut().for_each(|record| record.results.reverse());
        let mut drills = Vec::from(DrillKind::ALL.map(|kind| (kind, context.store.drill(kind))));
        drills.retain(|(_, record)| !record.streaks.is_empty());
        Ok(Self { records, drills, cursor: 0, was_covered: false })
    }

    fn len(&self) -> usize {
        self.records.len() + self.drills.len()
    }

    fn chosen_drill(&self) -> Option<&(DrillKind, DrillRecord)> {
        self.drills.get(self.cursor.checked_sub(self.records.len())?)
    }
}

impl Screen for Progress {
    fn choices(&self, context: &Context) -> Vec<Choice> {
        let open = if self.chosen_drill().is_some() { "Play" } else { "Leaderboard" };
        vec![up_down("Choose"), accept(open), back("Back"), context.quit_choice()]
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        if let (Command::Accept, Some(&(kind, _))) = (command, self.chosen_drill()) {
            self.was_covered = true;
            return Next::Open(Route::Drill(DrillChoice::in_menu(kind, context.preset).into()));
        }
        let chosen = self.records.get(self.cursor).map(Record::last);
        match (command, chosen.and_then(|entry| Some((entry.preset, entry.list_mode()?)))) {
            (Command::Back, _) => return Next::Close,
            (Command::Move(by), _) => self.cursor = cycle(self.cursor, by, self.len()),
            (Command::Accept, Some((preset, mode))) => {
                self.was_covered = true;
                return Next::Open(Route::Leaderboard(preset, mode));
            }
            _ => {}
        }
        Next::Stay
    }

    fn select(&mut self, row: usize) -> bool {
        let length = self.len();
        select_under_header(&mut self.cursor, row, length)
    }

    /// A score may have been removed from the leaderboard, or a drill played.
    fn resume(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.was_covered)
            && let Some(fresh) = context.report(Self::new(context))
        {
            *self = Self { cursor: self.cursor.min(fresh.len().saturating_sub(1)), ..fresh };
        }
    }

    fn download(&self, context: &Context) -> Option<Download<'_>> {
        let path = context.store.history_path();
        context.store.exists(&path).then_some(Download::Stored(path))
    }

    fn view(&self, _context: &Context) -> View {
        let chart = match (self.records.get(self.cursor), self.chosen_drill()) {
            (Some(record), _) => record.chart(),
            (_, Some((_, record))) => drill_chart(&record.streaks),
            _ => {
                return View::of_panel(Panel::new(
                    "Progress",
                    "Finish a ranked game, and it shows here.",
                ));
            }
        };
        let panel = Panel { chart: Some(chart), ..Panel::new("Progress", "") };
        let header = Row::new(["Game", "Best", "Last", "Played"]);
        let rows = self.records.iter().map(Record::row).chain(self.drills.iter().map(drill_row));
        View::of_panel(panel.with_table(header, rows, self.cursor))
    }
}
