//! Outside bots, by the Tetris Bot Protocol.

mod messages;
mod process;

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use serde_json::json;
use tetris_core::{Game, Placement, Position};

pub use messages::{Reply, first_legal};
use process::Process;
pub use process::parse;

/// How long a bot may take over its greeting or a move.
const PATIENCE: Duration = Duration::from_secs(10);
/// Some requests get no reply. This is long, because a slow bot would answer the repeat too.
const REPEAT_AFTER_SILENCE: Duration = Duration::from_secs(4);
/// An empty suggestion may mean "not ready".
const REPEAT_AFTER_NO_MOVE: Duration = Duration::from_millis(20);
/// More messages than this about one move are a flood.
const MAX_MESSAGES: u32 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    AwaitingInfo,
    AwaitingReady,
    Ready,
}

/// A move that has been asked for.
struct Request {
    since: Instant,
    ask_at: Instant,
    messages: u32,
    /// What to report if time runs out.
    failure: &'static str,
}

/// A running bot. Every suggestion is checked against the game before it is returned.
pub struct OutsideBot {
    process: Process,
    stage: Stage,
    /// The position that the bot is thinking about, if it is thinking.
    believed: Option<Position>,
    request: Option<Request>,
}

impl OutsideBot {
    pub fn start(command: &str, game: &Game) -> Result<Self> {
        let rules = game.rules();
        let fits = rules.width() == messages::WIDTH && rules.height() <= messages::HEIGHT;
        ensure!(fits, "the Tetris Bot Protocol needs a board 10 wide and at most 40 high");
        Ok(Self {
            process: Process::start(command)?,
            stage: Stage::AwaitingInfo,
            believed: None,
            request: None,
        })
    }

    /// Tells the bot what has changed, so that it can think before it is asked.
    pub fn observe(&mut self, game: &Game) {
        let position = game.position();
        if self.stage != Stage::Ready || position.active().is_none() {
            return;
        }
        let queue = messages::queue(&position);
        let known = self.believed.as_ref().and_then(|believed| {
            let known = messages::queue(believed);
            let same = (believed.board(), believed.hold()) == (position.board(), position.hold());
            (same && queue.starts_with(&known)).then_some(known.len())
        });
        match known {
            Some(known) => queue[known..]
                .iter()
                .for_each(|piece| self.process.send(json!({"type": "new_piece", "piece": piece}))),
            // Garbage rose, or gravity locked the piece: the protocol can only start again.
            None => {
                self.stop();
                self.process.send(messages::start(game));
            }
        }
        self.believed = Some(position);
    }

    /// Stops the bot from thinking, and so from growing, until it is next needed.
    pub fn pause(&mut self) {
        self.stop();
        self.request = None;
    }

    fn stop(&mut self) {
        if self.believed.take().is_some() {
            self.process.send(json!({"type": "stop"}));
        }
    }

    /// Asks for a move, and waits up to `wait` for it. Call it until it gives one, and play that.
    /// After an error, drop the bot.
    pub fn poll(&mut self, game: &Game, mut wait: Duration) -> Result<Option<Placement>> {
        let mut request = match self.request.take() {
            Some(request) => request,
            None => self.new_request(game)?,
        };
        loop {
            ensure!(
                request.since.elapsed() < PATIENCE,
                "the bot {} for ten seconds",
                request.failure
            );
            self.observe(game);
            if self.believed.is_some() && Instant::now() >= request.ask_at {
                self.process.send(json!({"type": "suggest"}));
                request.ask_at = Instant::now() + REPEAT_AFTER_SILENCE;
            }
            let Some(reply) = self.process.receive(std::mem::take(&mut wait))? else { break };
            if let Some(moves) = self.handle(reply, game, &mut request)? {
                if let Some((placement, chosen)) = first_legal(game, &moves) {
                    self.process.send(json!({"type": "play", "move": chosen}));
                    self.believed
                        .iter_mut()
                        .for_each(|believed| _ = believed.play(game.rules(), placement));
                    return Ok(Some(placement));
                }
                request.failure = if moves.is_empty() {
                    "suggested no move"
                } else {
                    "suggested only illegal moves"
                };
                request.ask_at = Instant::now() + REPEAT_AFTER_NO_MOVE;
            }
        }
        self.request = Some(request);
        Ok(None)
    }

    /// Suggestions that came before the question are about an earlier piece, and are dropped.
    fn new_request(&mut self, game: &Game) -> Result<Request> {
        let now = Instant::now();
        let mut request = Request { since: now, ask_at: now, messages: 0, failure: "was silent" };
        while let Some(reply) = self.process.receive(Duration::ZERO)? {
            self.handle(reply, game, &mut request)?;
        }
        Ok(request)
    }

    /// Follows the greeting, and returns the moves of a suggestion.
    fn handle(
        &mut self,
        reply: Reply,
        game: &Game,
        request: &mut Request,
    ) -> Result<Option<Vec<serde_json::Value>>> {
        request.messages += 1;
        ensure!(
            request.messages <= MAX_MESSAGES,
            "the bot floods: it sent over {MAX_MESSAGES} messages for one move"
        );
        match (reply, self.stage) {
            (Reply::Error { reason }, _) => {
                bail!("the bot reported an error: {}", crate::text::shortened(&reason, 200))
            }
            (Reply::Info {}, Stage::AwaitingInfo) => {
                self.process.send(messages::rules(game));
                (self.stage, request.since) = (Stage::AwaitingReady, Instant::now());
            }
            (Reply::Ready {}, Stage::AwaitingReady) => {
                (self.stage, request.since) = (Stage::Ready, Instant::now())
            }
            (Reply::Suggestion { moves }, _) if self.believed.is_some() => return Ok(Some(moves)),
            _ => {}
        }
        Ok(None)
    }
}
