//! The bot's side of a match.
//!
//! It steers each piece as soon as it can, at its pace, and then waits to drop it until its speed
//! allows. All its times are ticks, so the quick bots play the same at any frame rate. The strong bot
//! and an outside one think while the game runs, and begin each move on the first frame after that.

use std::collections::VecDeque;
use std::sync::Arc;
use std::task::{Poll, ready};
use std::time::Duration;

use anyhow::{Context, Error, Result};
use tetris_core::{Action, Event, Game, Input, Mode, Pace, Placement, Player};
use tetris_formats::save::{Opponent, Speed};
use tetris_search::bot::{Goal, Search};

use crate::job::SearchJob;
use crate::opponent::Style;
use crate::platform::{OutsideBot, Platform};
use crate::play::Play;

const BOT: Player = Player::Two;
/// The strong bot thinks for a tenth of each piece's time, and no longer than this.
const LONGEST_SEARCH: Duration = Duration::from_millis(50);
/// With no threads it thinks for this much of each frame, and for half as long in all.
const SLICE: Duration = Duration::from_millis(4);

pub(super) struct BotDriver {
    platform: Arc<dyn Platform>,
    style: Style,
    speed: Speed,
    pace: Pace,
    pub(super) outside_bot: Option<Box<dyn OutsideBot>>,
    /// The strong bot's thought about the piece after this many had locked.
    thought: Option<(u64, Thought)>,
    plan: Option<Plan>,
    /// When it dropped its last piece. A save does not hold this.
    last_drop: Option<u64>,
    /// Why the game refused a move, until [`BotDriver::poll`] reports it.
    refusal: Option<Error>,
}

enum Thought {
    Searching(SearchJob<Vec<Placement>>),
    /// The moves, best first.
    Done(Vec<Placement>),
}

/// What is left of a move. Garbage rises only at a lock, so nothing can spoil it.
struct Plan {
    /// How many pieces had locked before this one.
    pieces: u64,
    inputs: VecDeque<(u64, Input)>,
    drop_tick: u64,
}

impl BotDriver {
    /// It is `None` unless the opponent is a bot.
    pub(super) fn new(
        platform: &Arc<dyn Platform>,
        play: &Play,
        tbp: Option<&str>,
    ) -> Result<Option<Self>> {
        let (Some(Opponent::Bot(strength)), Some(speed)) = (play.opponent(), play.bot_speed())
        else {
            return Ok(None);
        };
        let pace = strength.pace(speed);
        let start = |command| platform.start_bot(command, play.game(), pace);
        let outside_bot = tbp.map(start).transpose()?;
        Ok(Some(Self {
            platform: Arc::clone(platform),
            style: Style::of(strength, play.game()),
            speed,
            pace,
            outside_bot,
            thought: None,
            plan: None,
            last_drop: None,
            refusal: None,
        }))
    }

    /// Does all that is due on this tick. Returns the ticks until more may be, unless the play is over.
    pub(super) fn act(
        &mut self,
        play: &mut Play,
        mut on_event: impl FnMut(Player, Event),
    ) -> Option<u64> {
        while !play.is_over() {
            let game = play.game_of(BOT);
            let (now, deadline) = (game.tick(), game.next_deadline()?);
            match &mut self.plan {
                Some(plan) if plan.pieces != game.pieces() => {
                    (self.last_drop, self.plan) = (Some(plan.drop_tick.min(now)), None);
                    play.release_all_but(BOT, &[], &mut on_event);
                }
                Some(plan) => match plan.inputs.front() {
                    Some(&(tick, input)) if tick <= now => {
                        plan.inputs.pop_front();
                        // Garbage or gravity may have got in the way since the plan was made.
                        play.offer(BOT, input, &mut on_event);
                    }
                    next => {
                        return Some(next.map_or(deadline, |(tick, _)| deadline.min(tick - now)));
                    }
                },
                None if self.outside_bot.is_some() => return Some(deadline),
                None => match self.choose(game) {
                    Poll::Ready(Ok(Some(plan))) => self.plan = Some(plan),
                    Poll::Ready(Ok(None)) if is_stranded(game) => {
                        play.offer(BOT, Input::Step, &mut on_event);
                    }
                    Poll::Ready(Ok(None)) | Poll::Pending => return Some(deadline),
                    Poll::Ready(Err(error)) => {
                        self.refusal = Some(error);
                        return Some(deadline);
                    }
                },
            }
        }
        None
    }

    /// A built-in bot's move, if it has one.
    fn choose(&mut self, game: &Game) -> Poll<Result<Option<Plan>>> {
        let (style, moves) = match self.style {
            Style::Rival => (Style::quick(game), ready!(self.think(game))),
            quick => (quick, Vec::new()),
        };
        // The piece fell while the bot thought, so its best move may be out of reach by now.
        let best = moves.into_iter().map(|best| self.plan_for(game, best)).find(Result::is_ok);
        let quick = || Some(self.plan_for(game, style.choose_at(self.pace, game)?));
        Poll::Ready(best.or_else(quick).transpose())
    }

    /// The strong bot's moves for the piece in play, best first.
    fn think(&mut self, game: &Game) -> Poll<Vec<Placement>> {
        match self.thought.as_mut().filter(|(pieces, _)| *pieces == game.pieces()) {
            Some((_, Thought::Done(moves))) => return Poll::Ready(std::mem::take(moves)),
            Some((_, Thought::Searching(_))) => return Poll::Pending,
            None => {}
        }
        // Between pieces the quick bot decides on an initial turn, since a search would end too late for it.
        if game.position().active().is_none() {
            return Poll::Ready(Vec::new());
        }
        let mut search = Search::for_game(game, Goal::in_match(game.rules()), Some(self.pace));
        let time = (self.speed.period() / 10).min(LONGEST_SEARCH);
        let (slice, mut left) =
            if self.platform.has_threads() { (time, time) } else { (SLICE, time / 2) };
        let budget = self.platform.search_budget(slice);
        let job = SearchJob::start(&*self.platform, move || {
            search.think(budget);
            left = left.saturating_sub(slice);
            match left.is_zero() {
                true => Poll::Ready(search.plans().map(|plan| plan.first()).collect()),
                false => Poll::Pending,
            }
        });
        self.thought = Some((game.pieces(), Thought::Searching(job)));
        Poll::Pending
    }

    /// Once a frame, sees whether the strong bot or an outside one has its next move. After an error,
    /// dismiss the outside bot.
    pub(super) fn poll(&mut self, play: &Play) -> Result<()> {
        if let Some((_, thought)) = &mut self.thought
            && let Thought::Searching(job) = thought
            && let Poll::Ready(moves) = job.poll()
        {
            *thought = Thought::Done(moves.unwrap_or_default());
        }
        self.refusal.take().map_or(Ok(()), Err)?;
        let game = play.game_of(BOT);
        // The bot is told of a move as it begins, and thinks about the next while that one is played.
        if self.plan.is_none()
            && game.position().active().is_some()
            && let Some(bot) = &mut self.outside_bot
            && let Some(placement) = bot.next_move(game)?
        {
            self.plan = Some(self.plan_for(game, placement)?);
        }
        Ok(())
    }

    /// The last drop can be put off, because a piece that is left alone falls to the same place.
    fn plan_for(&self, game: &Game, placement: Placement) -> Result<Plan> {
        let inputs = self.pace.inputs(game, placement).context("the bot's move was refused")?;
        let mut inputs: VecDeque<_> = inputs.collect();
        // Down is released when the piece locks, whenever that now is.
        inputs.retain(|&(_, input)| input != Input::release(Action::SoftDrop));
        let mut drop_tick = earliest_drop(self.speed, game, self.last_drop);
        for (tick, _) in inputs.iter_mut().rev().take_while(|(_, input)| is_drop(*input)) {
            drop_tick = drop_tick.max(*tick);
            *tick = drop_tick;
        }
        Ok(Plan { pieces: game.pieces(), inputs, drop_tick })
    }
}

/// Whether the piece has no way out of the stack, and no gravity will ever lock it there.
fn is_stranded(game: &Game) -> bool {
    (game.rules().no_gravity() || game.mode() == Mode::Zen)
        && game.active().is_some()
        && game.position().placements(game.rules()).is_empty()
}

fn is_drop(input: Input) -> bool {
    let (hard, soft) = (Action::HardDrop, Action::SoftDrop);
    [Input::act(hard), Input::act(soft), Input::press(soft), Input::Step].contains(&input)
}

/// The first tick on which the bot may drop its piece. That is a period after its last drop, or if
/// that is not known, the next multiple of the period. It is later if gravity has put the bot ahead.
fn earliest_drop(speed: Speed, game: &Game, last_drop: Option<u64>) -> u64 {
    let period = game.rules().tick_rate().ticks(speed.period()).max(1);
    let last_drop = last_drop.unwrap_or(game.tick() - game.tick() % period);
    last_drop.max(game.pieces().saturating_mul(period)).saturating_add(period)
}
