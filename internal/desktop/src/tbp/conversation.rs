//! What to say to a bot, and when. It has no process and no clock, so tests can supply both.

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use tetris_core::{Game, Pace, Placement, Position};
use tetris_formats::internal::wording::shortened;
use tetris_formats::tbp::{self, Move, Reply, Request, Start, first_legal};

/// How long a bot may take over its greeting or a move.
const TIMEOUT: Duration = Duration::from_secs(10);
/// An empty suggestion may mean "not ready".
const REPEAT_AFTER_NO_MOVE: Duration = Duration::from_millis(20);
/// More messages than this about one move are a flood.
const MAX_MESSAGES: u32 = 10_000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    AwaitingInfo,
    AwaitingReady,
    Ready,
}

/// A `suggest` that has not been answered. There is never a second, because a suggestion does not
/// say which one it answers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    /// It is about the game as it is.
    Current,
    /// The game has moved on, so the answer will be dropped.
    Outdated,
    /// The bot was told to stop. It may still answer, or it may never.
    Interrupted,
}

/// A move that the game is waiting for.
struct Wait {
    since: Instant,
    ask_at: Instant,
    messages: u32,
    refusals: u32,
    /// What to report if time runs out.
    failure: &'static str,
}

#[derive(Default)]
pub(super) struct Conversation {
    /// Messages for the caller to send, in order.
    pub(super) outbox: Vec<Request>,
    pace: Option<Pace>,
    stage: Stage,
    /// The position that the bot is thinking about, if it is thinking.
    bots_position: Option<Position>,
    question: Option<Question>,
    request: Option<Wait>,
}

impl Conversation {
    pub(super) fn new(pace: Option<Pace>) -> Self {
        Self { pace, ..Self::default() }
    }

    pub(super) fn is_ready(&self) -> bool {
        self.stage == Stage::Ready
    }

    pub(super) fn refusals(&self) -> u32 {
        self.request.as_ref().map_or(0, |request| request.refusals)
    }

    /// Tells the bot what has changed.
    pub(super) fn observe(&mut self, game: &Game) {
        let position = game.position();
        let is_behind = self.question.is_some_and(|question| question != Question::Current);
        if self.stage != Stage::Ready || position.active().is_none() || is_behind {
            return;
        }
        let queue = tbp::queue(&position);
        let known = self.bots_position.as_ref().and_then(|bots_position| {
            let known = tbp::queue(bots_position);
            let same = (bots_position.board(), bots_position.hold())
                == (position.board(), position.hold());
            (same && queue.starts_with(&known)).then_some(known.len())
        });
        match known {
            Some(known) => {
                self.outbox.extend(queue[known..].iter().map(|&piece| Request::NewPiece { piece }))
            }
            // Garbage rose, or gravity locked the piece. The protocol can only start again, and
            // that waits for any answer that is on its way.
            None if self.question.is_some() => return self.question = Some(Question::Outdated),
            None => {
                self.stop();
                self.outbox.push(Request::Start(Start::of(game)));
            }
        }
        self.bots_position = Some(position);
    }

    pub(super) fn pause(&mut self) {
        self.stop();
        self.question = self.question.and(Some(Question::Interrupted));
        self.request = None;
    }

    fn stop(&mut self) {
        if self.bots_position.take().is_some() {
            self.outbox.push(Request::Stop {});
        }
    }

    /// Asks for a move, unless the bot has yet to answer. It fails if the bot's time has run out.
    pub(super) fn ask(&mut self, game: &Game, now: Instant) -> Result<()> {
        self.observe(game);
        let request = self.request.get_or_insert(Wait::new(now));
        if now.duration_since(request.since) >= TIMEOUT {
            let was_interrupted = self.question.take() == Some(Question::Interrupted);
            ensure!(was_interrupted, "the bot {} for ten seconds", request.failure);
            request.since = now;
        }
        if self.bots_position.is_some() && self.question.is_none() && now >= request.ask_at {
            self.outbox.push(Request::suggest(game));
            self.question = Some(Question::Current);
        }
        Ok(())
    }

    /// Takes a message from the bot, and returns the move to play if it gives a legal one.
    pub(super) fn receive(
        &mut self,
        reply: Reply,
        game: &Game,
        now: Instant,
    ) -> Result<Option<Placement>> {
        self.observe(game);
        let request = self.request.get_or_insert(Wait::new(now));
        request.messages += 1;
        ensure!(
            request.messages <= MAX_MESSAGES,
            "the bot floods: it sent over {MAX_MESSAGES} messages for one move"
        );
        match (reply, self.stage) {
            (Reply::Error { reason }, _) => {
                bail!("the bot reported an error: {}", shortened(&reason, 200))
            }
            (Reply::Info { .. }, Stage::AwaitingInfo) => {
                self.outbox.push(Request::rules(game));
                (self.stage, request.since) = (Stage::AwaitingReady, now);
            }
            (Reply::Ready {}, Stage::AwaitingReady) => {
                (self.stage, request.since) = (Stage::Ready, now)
            }
            (Reply::Suggestion { moves, .. }, _) => match self.question.take() {
                Some(Question::Current) => match first_legal(game, self.pace, &moves) {
                    Some((placement, chosen)) => {
                        self.play(game, placement, chosen);
                        return Ok(Some(placement));
                    }
                    None => request.refuse(&moves, self.pace, now),
                },
                // The bot did as it was asked, so it has its full time for the new position.
                Some(Question::Outdated | Question::Interrupted) => request.since = now,
                None => {}
            },
            _ => {}
        }
        Ok(None)
    }

    fn play(&mut self, game: &Game, placement: Placement, played: Move) {
        self.outbox.push(Request::Play { played });
        if let Some(bots_position) = &mut self.bots_position {
            _ = bots_position.play(game.rules(), placement);
        }
        self.request = None;
    }
}

impl Wait {
    fn new(now: Instant) -> Self {
        Self { since: now, ask_at: now, messages: 0, refusals: 0, failure: "was silent" }
    }

    fn refuse(&mut self, moves: &[Option<Move>], pace: Option<Pace>, now: Instant) {
        self.failure = match (moves, pace) {
            ([], _) => "suggested no move",
            (_, None) => "suggested only illegal moves",
            (_, Some(_)) => "suggested only illegal moves, or ones that its pace cannot reach,",
        };
        (self.ask_at, self.refusals) = (now + REPEAT_AFTER_NO_MOVE, self.refusals + 1);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tetris_core::{Action, Piece, Rules, Setup};

    use super::*;

    /// A game of O pieces against a bot that has said its greeting, on a clock that the test moves.
    struct Table {
        talk: Conversation,
        game: Game,
        now: Instant,
    }

    impl Table {
        fn new() -> Self {
            let game = Setup::new(Rules::guideline(), 0).queue(&[Piece::O; 5]).start().unwrap();
            let (mut talk, now) = (Conversation::default(), Instant::now());
            for reply in [tetris_app::opponent::server::Server::info(), Reply::Ready {}] {
                talk.receive(reply, &game, now).unwrap();
            }
            talk.outbox.clear();
            Self { talk, game, now }
        }

        /// Asks ten times a second, and returns the kinds of message that were sent.
        fn ask_for(&mut self, millis: u64) -> Result<String> {
            for _ in 0..millis / 100 {
                self.talk.ask(&self.game, self.now)?;
                self.now += Duration::from_millis(100);
            }
            let sent: Vec<_> = self.talk.outbox.drain(..).map(|sent| json!(sent)).collect();
            let kinds: Vec<_> = sent.iter().filter_map(|sent| sent["type"].as_str()).collect();
            Ok(kinds.join(" "))
        }

        /// The bot suggests an O on the floor. Returns whether it was played.
        fn suggest(&mut self, x: i32) -> bool {
            let location = json!({"type": "O", "orientation": "north", "x": x, "y": 0});
            let reply =
                json!({"type": "suggestion", "moves": [{"location": location, "spin": "none"}]});
            let reply = Reply::parse(reply.to_string().as_bytes()).unwrap();
            let heard = self.talk.receive(reply, &self.game, self.now).unwrap();
            heard.is_some_and(|placement| self.game.play(placement, |_| {}).is_ok())
        }
    }

    #[test]
    fn a_slow_bot_is_asked_once_for_each_move() {
        let mut table = Table::new();
        assert_eq!(table.ask_for(4300).unwrap(), "start suggest");
        for (x, millis) in [(0, 4300), (2, 9900), (4, 4300)] {
            assert!(table.suggest(x));
            assert_eq!(table.ask_for(millis).unwrap(), "play suggest");
        }
    }

    #[test]
    fn a_silent_bot_is_asked_once_and_has_ten_seconds() {
        let mut table = Table::new();
        assert_eq!(table.ask_for(10_000).unwrap(), "start suggest");
        let error = table.ask_for(100).unwrap_err();
        assert_eq!(error.to_string(), "the bot was silent for ten seconds");
    }

    #[test]
    fn an_answer_about_a_piece_that_has_locked_is_dropped_and_not_held_against_the_bot() {
        let mut table = Table::new();
        table.ask_for(3000).unwrap();
        table.game.input(Action::HardDrop, |_| {});
        assert_eq!(table.ask_for(3000).unwrap(), "");
        assert!(!table.suggest(0));
        assert_eq!(table.ask_for(6000).unwrap(), "stop start suggest");
        assert!(table.suggest(0));
    }

    #[test]
    fn an_answer_from_before_a_pause_is_awaited_and_dropped() {
        let mut table = Table::new();
        table.ask_for(1000).unwrap();
        table.talk.pause();
        assert_eq!(table.ask_for(3000).unwrap(), "stop");
        assert!(!table.suggest(0));
        assert_eq!(table.ask_for(9000).unwrap(), "start suggest");
        assert!(table.suggest(0));
    }

    #[test]
    fn a_bot_that_forgets_the_question_when_it_is_stopped_plays_on() {
        let mut table = Table::new();
        table.ask_for(1000).unwrap();
        table.talk.pause();
        assert_eq!(table.ask_for(11_000).unwrap(), "stop start suggest");
        assert!(table.suggest(0));
    }
}
