//! The one check that decides what is ranked, wherever a score comes from.

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use tetris_core::replay::Replay;
use tetris_core::rules::Preset;
use tetris_core::{Game, GameOver, Input, Mode, Setup};
use tetris_formats::internal::modes::MODES;
use tetris_formats::replay::ReplayFile;

use super::entry::{Entry, Order};
use super::scores::{PLACES, Scores};
use super::{Store, saves};
use crate::platform::FileInfo;

/// No person comes near this pace, so a faster game is a program's and cannot be ranked by time.
const MOST_PIECES_A_SECOND: u128 = 20;

/// A finished game whose replay verifies, of a kind that is ranked.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub(super) recording: ReplayFile,
    pub(super) game: Game,
    /// Its leaderboard entry. The player's name and the replay's file are filled in when it is entered.
    pub(super) entry: Entry,
    /// The replay in the save that the game was loaded from, if that is known.
    loaded_from: Option<Replay>,
}

/// Where a candidate stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It takes this rank, from 1.
    Enters(usize),
    /// It has this rank already.
    Entered(usize),
    /// It does not make the list, for this reason. The results have room for 20 characters.
    Misses(&'static str),
}

impl Candidate {
    /// Plays the replay again, and takes every figure from that. The error says why games like this
    /// one are never ranked.
    pub fn check(
        recording: ReplayFile,
        loaded_from: Option<Replay>,
        now: Timestamp,
    ) -> Result<Self> {
        let game = recording.replay.verify()?;
        ensure!(game.check_game_over().is_some(), "the game is not finished");
        let preset = ranked_preset(&recording.replay, recording.unranked)?;
        let date = Timestamp::from_second(now.as_second())?;
        let entry = Entry::of(preset, &game, date);
        let time_counts = match entry.order() {
            Order::Score => false,
            Order::Time => reached_goal(&game),
            Order::Grade => true,
        };
        let too_fast =
            u128::from(game.pieces()) * 1000 > MOST_PIECES_A_SECOND * u128::from(entry.millis);
        ensure!(
            !(too_fast && time_counts),
            "a race at more than {MOST_PIECES_A_SECOND} pieces a second is not ranked"
        );
        Ok(Self { recording, game, entry, loaded_from })
    }

    /// Whether it is a result to compare with others: a race is finished, and any game has scored.
    pub(crate) fn is_result(&self) -> bool {
        self.entry.score > 0 && (self.entry.order() != Order::Time || reached_goal(&self.game))
    }
}

/// The preset under which a game, finished or not, is ranked. The error says why it never will be.
pub(crate) fn ranked_preset(replay: &Replay, is_marked_unranked: bool) -> Result<Preset> {
    let start = replay.start();
    ensure!(start.mode() != Mode::Zen, "zen is not ranked");
    ensure!(
        !is_marked_unranked,
        "it is marked as not ranked, as are matches, games with an undo, games played on from a \
         replay, and other programs' games"
    );
    let preset = Preset::of(start.rules()).context("custom rules are not ranked")?;
    check_start(preset, start)?;
    for (_, input) in replay.inputs() {
        let is_garbage = matches!(input, Input::Garbage { .. } | Input::Attack { .. });
        ensure!(!is_garbage, "games with garbage are not ranked");
        ensure!(!input.is_edit(), "games that were edited are not ranked");
    }
    Ok(preset)
}

impl Store {
    /// Where a candidate would stand among these scores.
    pub fn standing(&self, scores: &Scores, candidate: &Candidate) -> Standing {
        let Candidate { entry, game, .. } = candidate;
        let rivals = || scores.list(entry.preset, game.mode());
        let ahead = rivals().filter(|(_, rival)| rival.merit() >= entry.merit()).count();
        if let Some((rank, _)) = rivals().find(|(_, rival)| rival.is_same_game(entry)) {
            Standing::Entered(rank)
        } else if entry.order() == Order::Time && !reached_goal(game) {
            Standing::Misses(match game.mode() {
                Mode::Dig { .. } => "dig not finished",
                _ => "sprint not finished",
            })
        } else if entry.score == 0 {
            Standing::Misses("no points scored")
        } else if ahead >= PLACES {
            Standing::Misses("outside the top ten")
        } else if rivals().any(|(_, rival)| self.share_a_save(rival, candidate)) {
            Standing::Misses("save already ranked")
        } else {
            Standing::Enters(ahead + 1)
        }
    }

    /// Whether both games went on from one save: the one that was loaded, or one in the player's folder.
    fn share_a_save(&self, entry: &Entry, candidate: &Candidate) -> bool {
        let Ok(entered) = self.read_replay(&self.replay_of(entry)) else { return false };
        let both = [&entered.replay, &candidate.recording.replay];
        let leads_to_both = |saved: &Replay| both.iter().all(|replay| goes_on_from(replay, saved));
        let listed = |file: &FileInfo| {
            saves::read(self.storage(), &file.path)
                .is_ok_and(|play| play.has_begun() && leads_to_both(&play.replays()[0]))
        };
        // The folder is searched only for games that agree to the tick until a lock, which two that a
        // person began apart never do.
        both[0].start() == both[1].start()
            && (candidate.loaded_from.as_ref().is_some_and(leads_to_both)
                || (agree_until_a_lock(both)
                    && self.saves().is_ok_and(|saves| saves.iter().any(listed))))
    }
}

/// Whether a piece locks before two replays with one start differ.
fn agree_until_a_lock(both: [&Replay; 2]) -> bool {
    let (mut game, mut inputs) = (both[0].start().clone(), both.map(Replay::inputs));
    while game.pieces() == both[0].start().pieces() {
        let next = inputs.each_mut().map(Iterator::next);
        let tick = |side: usize| next[side].map_or(both[side].last_tick(), |(tick, _)| tick);
        game.advance(tick(0).min(tick(1)).saturating_sub(game.tick()), |_| {});
        match next {
            [Some((_, input)), other] if next[0] == other => _ = game.apply(input, |_| {}),
            _ => break,
        }
    }
    game.pieces() > both[0].start().pieces()
}

/// Whether `replay` continues `saved`: it has the same start, and begins with the same inputs.
fn goes_on_from(replay: &Replay, saved: &Replay) -> bool {
    let mut inputs = replay.inputs();
    replay.start() == saved.start()
        && saved.inputs().all(|input| inputs.next() == Some(input))
        && inputs.next().map_or(replay.last_tick(), |(tick, _)| tick) >= saved.last_tick()
}

/// Refuses a game that did not start as any player's would, with that preset, mode and level.
fn check_start(preset: Preset, start: &Game) -> Result<()> {
    let mode = start.mode();
    ensure!(
        mode.lines().is_some() || MODES.contains(&mode),
        "an ultra of other than two minutes is not ranked"
    );
    ensure!(start.hold().is_none(), "games that start with a piece in hold are not ranked");
    let setup = Setup::new(preset.rules(), start.seed())
        .level(start.level())
        .handling(start.handling())
        .mode(mode);
    let gives_start = |setup: Setup| setup.start().as_ref() == Ok(start);
    ensure!(
        !gives_start(setup.clone().last_from_hold(true)),
        "games that play their last piece from hold are not ranked"
    );
    ensure!(gives_start(setup), "set boards and supplied queues are not ranked");
    Ok(())
}

fn reached_goal(game: &Game) -> bool {
    game.check_game_over() == Some(GameOver::GoalReached)
}
