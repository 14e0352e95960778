//! Runs an outside bot, by the Tetris Bot Protocol.

mod command;
mod conversation;
mod process;

use std::time::{Duration, Instant};

use anyhow::Result;
use tetris_app::platform::OutsideBot;
use tetris_core::{Game, Pace, Placement};

use conversation::Conversation;
use process::Process;

/// A running bot. Every suggestion is checked against the game before it is returned.
pub struct TbpBot {
    process: Process,
    conversation: Conversation,
}

impl TbpBot {
    /// With a pace, only the moves that it can reach are legal.
    pub fn start(command: &str, game: &Game, pace: Option<Pace>) -> Result<Self> {
        tetris_formats::tbp::check_rules(game.rules())?;
        Ok(Self { process: Process::start(command)?, conversation: Conversation::new(pace) })
    }

    /// Waits until the bot is ready to be told of a game, so that starting up takes none of its thinking time.
    pub fn greet(&mut self, game: &Game) -> Result<()> {
        while !self.conversation.is_ready() {
            self.conversation.ask(game, Instant::now())?;
            if let Some(reply) = self.process.receive(Duration::from_millis(10))? {
                self.conversation.receive(reply, game, Instant::now())?;
            }
            self.send();
        }
        self.conversation.pause();
        Ok(())
    }

    /// Lets the bot think, and waits for its move. It is `None` after `tries` answers with no legal one.
    pub fn choose(
        &mut self,
        game: &Game,
        think: Duration,
        tries: u32,
    ) -> Result<Option<Placement>> {
        let deadline = Instant::now() + think;
        self.conversation.observe(game);
        self.send();
        std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
        while self.conversation.refusals() < tries {
            if let Some(placement) = self.poll(game, Duration::from_millis(10))? {
                return Ok(Some(placement));
            }
        }
        self.pause();
        Ok(None)
    }

    /// Asks for a move, and waits up to `wait` for it. Call it until it gives one, and play that.
    /// After an error, drop the bot.
    fn poll(&mut self, game: &Game, mut wait: Duration) -> Result<Option<Placement>> {
        loop {
            // What has already come is read first, so that it cannot pass for the next answer.
            let mut reply = self.process.receive(Duration::ZERO)?;
            if reply.is_none() {
                self.conversation.ask(game, Instant::now())?;
                self.send();
                reply = self.process.receive(std::mem::take(&mut wait))?;
            }
            let Some(reply) = reply else { return Ok(None) };
            let placement = self.conversation.receive(reply, game, Instant::now())?;
            self.send();
            if placement.is_some() {
                return Ok(placement);
            }
        }
    }

    fn send(&mut self) {
        self.conversation.outbox.drain(..).for_each(|message| self.process.send(message));
    }
}

impl OutsideBot for TbpBot {
    fn next_move(&mut self, game: &Game) -> Result<Option<Placement>> {
        self.poll(game, Duration::ZERO)
    }

    fn pause(&mut self) {
        self.conversation.pause();
        self.send();
    }
}
