//! The strong bot's side of the protocol. It reads and writes nothing itself, so tests can supply the lines.

use anyhow::{Context, Result, ensure};
use tetris_core::Rules;
use tetris_formats::tbp::{Move, MoveInfo, Reply, Request, check_rules};
use tetris_search::bot::{Budget, Search};

use super::remote_game::RemoteGame;

/// What the bot thinks before it answers, if it is asked before it has thought this much. It takes some
/// thousandths of a second.
const LEAST_NODES: u64 = 10_000;

/// What to do about a message.
#[derive(Debug, PartialEq, Eq)]
pub enum Response {
    Nothing,
    Send(Reply),
    Quit,
}

pub struct Server {
    rules: Rules,
    /// Whether the other program believes that a game is under way. If its `start` was refused, there is none.
    is_started: bool,
    game: Option<RemoteGame>,
    /// It is about the game as it stands. Any change ends it.
    search: Option<Search>,
}

impl Server {
    pub fn new(rules: Rules) -> Result<Self> {
        check_rules(&rules)?;
        Ok(Self { rules, is_started: false, game: None, search: None })
    }

    /// The message to send first.
    pub fn info() -> Reply {
        Reply::Info {
            name: "tetris-search".into(),
            version: env!("CARGO_PKG_VERSION").into(),
            author: "The tetris-core project".into(),
            features: vec!["randomizer".into(), "move_info".into()],
        }
    }

    /// Takes one line. After an error the bot can go on. Only a `start` has then changed anything.
    pub fn receive(&mut self, line: &[u8]) -> Result<Response> {
        match Request::parse(line)? {
            Request::Rules { .. } => return Ok(Response::Send(Reply::Ready {})),
            Request::Suggest { incoming } => return self.suggest(incoming).map(Response::Send),
            Request::Quit {} => return Ok(Response::Quit),
            Request::Unknown => return Ok(Response::Nothing),
            Request::Start(start) => {
                (self.game, self.search, self.is_started) = (None, None, true);
                self.game = Some(RemoteGame::new(&self.rules, start)?);
            }
            Request::InvalidStart(error) => {
                (self.game, self.search, self.is_started) = (None, None, true);
                return Err(error.into());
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

    fn suggest(&mut self, incoming: Option<u64>) -> Result<Reply> {
        let rows = incoming.map_or(0, |rows| rows.try_into().unwrap_or(u32::MAX));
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
        let moves = plans.iter().filter_map(|plan| Move::of(plan.first())).map(Some).collect();
        let nodes = self.search.as_ref().map_or(0, Search::nodes);
        let depth = plans.first().map_or(0, |best| best.moves().len());
        Ok(Reply::Suggestion { moves, move_info: MoveInfo { nodes, depth } })
    }
}

fn started(game: &mut Option<RemoteGame>) -> Result<&mut RemoteGame> {
    game.as_mut().context("it came before `start`, or after `stop` or a `start` that was refused")
}
