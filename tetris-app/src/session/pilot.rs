//! The bot's side of a match.
//!
//! It steers each piece as soon as it can, at its pace, and then waits to drop it until its speed
//! allows. All its times are ticks, so the built-in bot plays the same at any frame rate.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use tetris_core::{Action, Event, Game, Input, Pace, Placement, Player};

use crate::opponent::tbp::OutsideBot;
use crate::opponent::{Opponent, Speed, Style};
use crate::play::Play;

const BOT: Player = Player::Two;

pub(super) struct Pilot {
    style: Style,
    speed: Speed,
    pace: Pace,
    outside_bot: Option<OutsideBot>,
    plan: Option<Plan>,
    /// When it dropped its last piece. A save does not hold this.
    last_drop: Option<u64>,
}

/// What is left of a move. Garbage rises only at a lock, so nothing can spoil it.
struct Plan {
    /// How many pieces had locked before this one.
    pieces: u64,
    inputs: VecDeque<(u64, Input)>,
    drop_tick: u64,
}

impl Pilot {
    /// It is `None` unless the opponent is a bot.
    pub(super) fn new(play: &Play, tbp: Option<&str>) -> Result<Option<Self>> {
        let (Some(Opponent::Bot(strength)), Some(speed)) = (play.opponent(), play.bot_speed())
        else {
            return Ok(None);
        };
        let pace = strength.pace(speed);
        let start = |command| OutsideBot::start(command, play.game(), Some(pace));
        let outside_bot = tbp.map(start).transpose()?;
        Ok(Some(Self {
            style: strength.style(),
            speed,
            pace,
            outside_bot,
            plan: None,
            last_drop: None,
        }))
    }

    pub(super) fn is_outside_bot(&self) -> bool {
        self.outside_bot.is_some()
    }

    pub(super) fn pause(&mut self) {
        self.outside_bot.iter_mut().for_each(OutsideBot::pause);
    }

    pub(super) fn dismiss_outside_bot(&mut self) {
        self.outside_bot = None;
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
                        play.apply(BOT, input, &mut on_event);
                    }
                    next => {
                        return Some(next.map_or(deadline, |(tick, _)| deadline.min(tick - now)));
                    }
                },
                None if self.outside_bot.is_some() => return Some(deadline),
                None => {
                    let placement = self.style.choose_at(self.pace, game);
                    self.plan = placement.and_then(|placement| self.plan_for(game, placement));
                    if self.plan.is_none() {
                        return Some(deadline);
                    }
                }
            }
        }
        None
    }

    /// Sees whether an outside bot has its next move. After an error, dismiss it.
    pub(super) fn poll(&mut self, play: &Play) -> Result<()> {
        let game = play.game_of(BOT);
        // The bot is told of a move as it begins, and thinks about the next while that one is played.
        if self.plan.is_none()
            && game.position().active().is_some()
            && let Some(bot) = &mut self.outside_bot
            && let Some(placement) = bot.poll(game, Duration::ZERO)?
        {
            self.plan = self.plan_for(game, placement);
        }
        Ok(())
    }

    /// The last drop can be put off, because a piece that is left alone falls to the same place.
    fn plan_for(&self, game: &Game, placement: Placement) -> Option<Plan> {
        let mut inputs: VecDeque<_> = self.pace.inputs(game, placement).ok()?.collect();
        // Down is released when the piece locks, whenever that now is.
        inputs.retain(|&(_, input)| input != Input::release(Action::SoftDrop));
        let mut drop_tick = self.speed.earliest_drop(game, self.last_drop);
        for (tick, _) in inputs.iter_mut().rev().take_while(|(_, input)| is_drop(*input)) {
            drop_tick = drop_tick.max(*tick);
            *tick = drop_tick;
        }
        Some(Plan { pieces: game.pieces(), inputs, drop_tick })
    }
}

fn is_drop(input: Input) -> bool {
    let (hard, soft) = (Action::HardDrop, Action::SoftDrop);
    [Input::act(hard), Input::act(soft), Input::press(soft), Input::Step].contains(&input)
}
