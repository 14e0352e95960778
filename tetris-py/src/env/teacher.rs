//! A bot's move as an environment's actions. It chooses among the placements that those can play.

use std::sync::Arc;

use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use tetris_core::rules::RuleChange;
use tetris_core::{Action, Event, EventKind, Game, Input, Placement, Spin};

use super::task::{KEYS, Task};
use crate::bot::{Among, Bot};
use crate::interrupt::OnProgress;
use crate::placement;

/// A piece that takes more steps than this to lock counts as out of reach.
const MOST_KEYS: usize = 1000;

/// Each action, after the checksum of the game that it is for.
type Script = Vec<(u64, usize)>;

/// It keeps a bot's last move, so that the bot thinks once for all the keys of a piece.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Teacher {
    bot: Option<Bot>,
    script: Script,
}

impl Teacher {
    /// As [`Teacher::action`], while other Python threads run.
    pub fn ask(
        &mut self,
        py: Python<'_>,
        task: &Arc<Task>,
        bot: Bot,
        game: &Game,
    ) -> PyResult<usize> {
        let (mut teacher, task, game) = (self.clone(), task.clone(), game.clone());
        let action;
        (action, *self) =
            bot.think(py, move |on| (teacher.action(&task, bot, &game, on), teacher))?;
        Ok(action)
    }

    /// With no placement in reach it is action 0, which is then legal or no key.
    pub fn action(&mut self, task: &Task, bot: Bot, game: &Game, on: OnProgress<'_>) -> usize {
        let checksum = game.checksum();
        let planned = |teacher: &Self| {
            let step = teacher.script.iter().find(|&&(when, _)| when == checksum)?;
            (teacher.bot == Some(bot)).then_some(step.1)
        };
        if planned(self).is_none() {
            let (moves, mut scripts): (Vec<_>, Vec<_>) = playable(task, game).into_iter().unzip();
            let among = Among { moves: &moves, are_drops: task.drops.is_some() };
            let seen = if among.are_drops { &without_spins(game) } else { game };
            let best = bot.best(seen, task.goal(game), Some(among), on);
            let index = moves.iter().position(|&placement| Some(placement) == best);
            // A bot with no hold has no move if only hold is left.
            let index = index.or((!moves.is_empty()).then_some(0));
            let script = index.map_or_else(Script::new, |index| scripts.swap_remove(index));
            *self = Self { bot: Some(bot), script };
        }
        planned(self).unwrap_or(0)
    }
}

/// Drops make next to no spins, and a bot that counted on them would build slots that it can never fill.
fn without_spins(game: &Game) -> Game {
    let mut game = game.clone();
    for change in [RuleChange::t_spins(false), RuleChange::all_spins(false)] {
        // Only a game that is over refuses, and it has no move.
        _ = game.apply(Input::set_rule(change), |_| {});
    }
    game
}

fn playable(task: &Task, game: &Game) -> Vec<(Placement, Script)> {
    let Some(drops) = &task.drops else {
        let all = placement::list(game, true, false).into_iter();
        return all
            .filter_map(|goal| Some((goal, keys_to(goal, game.clone(), task.ticks)?)))
            .collect();
    };
    let (mut found, checksum) = (Vec::new(), game.checksum());
    drops.each(game, &game.position(), |action, placement| {
        found.push((placement.with_spin(Spin::None), vec![(checksum, action)]))
    });
    found
}

/// Steers a copy of the game, with `ticks` after each key. It fails if gravity spoils the move.
fn keys_to(mut goal: Placement, mut game: Game, ticks: u64) -> Option<Script> {
    let (mut script, mut lock) = (Script::new(), None);
    while lock.is_none() && script.len() < MOST_KEYS {
        let key = next_key(&game, goal)?;
        script.push((game.checksum(), KEYS.iter().position(|&(_, other)| other == key)?));
        let mut on = |event: Event| {
            if let EventKind::Locked { lock: first, .. } = event.kind() {
                lock.get_or_insert(first);
            }
        };
        let has_acted = key.is_some_and(|key| game.input(key, &mut on));
        game.advance(ticks, &mut on);
        goal = goal.with_hold(false);
        if !has_acted && (ticks == 0 || game.rules().no_gravity()) {
            return None;
        }
    }
    lock.filter(|lock| (lock.cells(), lock.spin()) == (goal.cells(), goal.spin())).map(|_| script)
}

/// The outer `None` is for a goal that is out of reach, and the inner one for no key.
fn next_key(game: &Game, goal: Placement) -> Option<Option<Action>> {
    let is_there = !goal.uses_hold() && game.active()?.cells() == goal.cells();
    if is_there && game.position().active().is_none() {
        // It is frozen, and only time will lock it.
        return Some(None);
    }
    match game.inputs_for(goal).ok()?.collect::<Vec<_>>()[..] {
        // Where no drop locks the piece, down may.
        [Input::Act { action: Action::HardDrop, .. }, Input::Step]
            if is_there && !freezes(game) =>
        {
            Some(Some(Action::SoftDrop))
        }
        [Input::Act { action, .. }, ..] => Some(Some(action)),
        _ => Some(Some(Action::SoftDrop)),
    }
}

fn freezes(game: &Game) -> bool {
    game.rules().hard_drop() == tetris_core::rules::HardDrop::Freeze
}
