//! The strong bot's side of the protocol. It reads and writes nothing itself, so tests can supply the lines.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use tetris_core::{Piece, Rules};
use tetris_search::bot::{Budget, Search};

use super::followed::Followed;
use super::lines::{MAX_LINE, trimmed};
use super::messages::check_board;
use super::moves::Move;

/// What the bot thinks before it answers, if it is asked before it has thought this much. It takes some
/// thousandths of a second.
const LEAST_NODES: u64 = 10_000;

/// A message from the game. Unknown fields are ignored, as the protocol says.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Request {
    Rules {},
    /// Its fields are read later, since even a `start` that makes no sense ends the old game.
    Start(Value),
    Stop {},
    Suggest {
        /// Our extension. A value that is not a count of rows is ignored like an unknown field.
        #[serde(default)]
        incoming: Value,
    },
    Play {
        #[serde(rename = "move")]
        played: Move,
    },
    NewPiece {
        piece: Piece,
    },
    Quit {},
    #[serde(other)]
    Unknown,
}

/// What to do about a message.
#[derive(Debug, PartialEq, Eq)]
pub enum Response {
    Nothing,
    Send(Value),
    Quit,
}

pub struct Server {
    rules: Rules,
    /// Whether the other program believes that a game is under way. If its `start` was refused, there is none.
    is_started: bool,
    game: Option<Followed>,
    /// It is about the game as it stands. Any change ends it.
    search: Option<Search>,
}

impl Server {
    pub fn new(rules: Rules) -> Result<Self> {
        check_board(&rules)?;
        Ok(Self { rules, is_started: false, game: None, search: None })
    }

    /// The message to send first.
    pub fn info() -> Value {
        json!({
            "type": "info",
            "name": "tetris-search",
            "version": env!("CARGO_PKG_VERSION"),
            "author": "The tetris-core project",
            "features": ["randomizer", "move_info"],
        })
    }

    /// Takes one line. After an error the bot can go on. Only a `start` has then changed anything.
    pub fn hear(&mut self, line: &[u8]) -> Result<Response> {
        ensure!(line.len() <= MAX_LINE, "it is longer than the limit of 1 MiB");
        let line = trimmed(line);
        if line.is_empty() {
            return Ok(Response::Nothing);
        }
        match serde_json::from_slice(line)? {
            Request::Rules {} => return Ok(Response::Send(json!({"type": "ready"}))),
            Request::Suggest { incoming } => return self.suggest(&incoming).map(Response::Send),
            Request::Quit {} => return Ok(Response::Quit),
            Request::Unknown => return Ok(Response::Nothing),
            Request::Start(start) => {
                (self.game, self.search, self.is_started) = (None, None, true);
                self.game = Some(Followed::new(&self.rules, start)?);
            }
            Request::Stop {} => (self.game, self.is_started) = (None, false),
            Request::Play { played } => started(&mut self.game)?.play(&self.rules, &played)?,
            Request::NewPiece { piece } => started(&mut self.game)?.add_piece(piece)?,
        }
        self.search = None;
        Ok(Response::Nothing)
    }

    /// Thinks about the game, if there is one. Returns whether there is more to think about.
    pub fn think(&mut self, budget: Budget) -> bool {
        let Some(game) = &self.game else { return false };
        let search = self
            .search
            .get_or_insert_with(|| Search::new(&self.rules, &game.position(&self.rules)));
        search.think(budget);
        !search.is_finished()
    }

    fn suggest(&mut self, incoming: &Value) -> Result<Value> {
        let rows = incoming.as_u64().map_or(0, |rows| rows.try_into().unwrap_or(u32::MAX));
        ensure!(self.is_started, "it came before `start`, or after `stop`");
        // With no game the answer has no moves, which spares the other program an endless wait.
        if self.game.as_mut().is_some_and(|game| game.set_incoming(rows)) {
            self.search = None;
        }
        let thought = self.search.as_ref().map_or(0, Search::nodes);
        if thought < LEAST_NODES {
            self.think(Budget::nodes(LEAST_NODES - thought));
        }
        let plans: Vec<_> = self.search.iter().flat_map(Search::plans).collect();
        Ok(json!({
            "type": "suggestion",
            "moves": plans.iter().filter_map(|plan| Move::of(plan.first())).collect::<Vec<_>>(),
            "move_info": {
                "nodes": self.search.as_ref().map_or(0, Search::nodes),
                "depth": plans.first().map_or(0, |best| best.moves().len()),
            },
        }))
    }
}

fn started(game: &mut Option<Followed>) -> Result<&mut Followed> {
    game.as_mut().context("it came before `start`, or after `stop` or a `start` that was refused")
}
