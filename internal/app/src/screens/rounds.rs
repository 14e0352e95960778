//! The rounds of an imported match, to choose one to watch.

use anyhow::Result;
use tetris_formats::replay::ReplayFile;
use tetris_formats::tetrio::{self, ImportedGame};

use super::commands::{Choice, Command, accept, back, cycle, up_down};
use super::context::Context;
use super::screen::{Next, Route, Screen};
use crate::text::{clock_time, player_name};
use crate::view::{Panel, Row, View};

/// Where the text of a replay leads, be it ours or TETR.IO's.
pub(super) fn route_to_replay(text: &str) -> Result<Route> {
    if !tetrio::is_file(text) {
        let recording = ReplayFile::parse(text)?;
        recording.verify()?;
        return Ok(Route::Replay(recording.into()));
    }
    let games = tetrio::import(text)?;
    let has_one_round = games.iter().all(|game| game.round == games[0].round);
    Ok(if has_one_round { route_to_round(&games) } else { Route::Rounds(games) })
}

/// Each player keeps to one side of the screen.
fn by_seat(games: &[ImportedGame]) -> Vec<&ImportedGame> {
    let mut seated = Vec::<&ImportedGame>::new();
    for game in games {
        seated.insert(seated.partition_point(|other| other.seat <= game.seat), game);
    }
    seated
}

fn route_to_round(games: &[ImportedGame]) -> Route {
    Route::Round(by_seat(games).into_iter().map(|game| game.file.clone()).collect(), games[0].round)
}

pub(super) struct Rounds {
    games: Vec<ImportedGame>,
    cursor: usize,
}

impl Rounds {
    pub(super) fn new(games: Vec<ImportedGame>) -> Self {
        Self { games, cursor: 0 }
    }

    fn rounds(&self) -> impl Iterator<Item = &[ImportedGame]> {
        self.games.chunk_by(|one, other| one.round == other.round)
    }

    /// Such as "ann 7, bob 3".
    fn score(&self) -> String {
        let wins = |seat| self.games.iter().filter(|game| game.seat == seat && game.won).count();
        let players = (0..).map_while(|seat| self.games.iter().find(|game| game.seat == seat));
        let scores =
            players.map(|game| format!("{} {}", player_name(game.player()), wins(game.seat)));
        Vec::from_iter(scores.take(2)).join(", ")
    }
}

fn row(games: &[ImportedGame]) -> Row {
    let winner =
        games.iter().find(|game| game.won).map_or("-".into(), |game| player_name(game.player()));
    let time = games.iter().map(|game| game.end.elapsed()).max().unwrap_or_default();
    let attack = Vec::from_iter(by_seat(games).iter().take(2).map(|game| game.attack.to_string()));
    let is_exact = games.iter().all(|game| game.differences().is_empty());
    let round = format!("{}{}", games[0].round, if is_exact { "" } else { ", differs" });
    Row::new([round, winner, attack.join(" - "), clock_time(time)])
}

impl Screen for Rounds {
    fn choices(&self, context: &Context) -> Vec<Choice> {
        vec![up_down("Choose"), accept("Watch"), back("Back"), context.quit_choice()]
    }

    fn command(&mut self, _context: &mut Context, command: Command) -> Next {
        match (command, self.rounds().nth(self.cursor)) {
            (Command::Back, _) => return Next::Close,
            (Command::Accept, Some(games)) => return Next::Open(route_to_round(games)),
            _ => {}
        }
        if let Command::Move(by) = command {
            self.cursor = cycle(self.cursor, by, self.rounds().count());
        }
        Next::Stay
    }

    fn select(&mut self, row: usize) -> bool {
        let round = row.checked_sub(1).filter(|&round| round < self.rounds().count());
        round.map(|round| self.cursor = round).is_some()
    }

    fn view(&self, _context: &Context) -> View {
        let header = Row::new(["Round", "Winner", "Attack", "Time"]);
        let panel = Panel::new("TETR.IO match", self.score());
        View::of_panel(panel.with_table(header, self.rounds().map(row), self.cursor))
    }
}
