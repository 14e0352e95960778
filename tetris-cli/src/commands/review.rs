//! `tetris-cli replay review`.

use std::path::Path;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;
use tetris_app::review::{Review, ReviewedMove, mistakes};
use tetris_app::store::replays;
use tetris_app::text::clock_time;
use tetris_core::replay::{Playback, Replay};
use tetris_core::{Pace, Placement, Player};
use tetris_desktop::Desktop;
use tetris_search::bot::Goal;
use tetris_search::review::{Turn, Turns};

use super::report::{PlacedPiece, picture};
use crate::output;

/// How many moves are drawn.
const SHOWN: usize = 3;
/// The threads share this many turns at a time, so that a long replay needs little memory.
const BATCH: usize = 64;

#[derive(Serialize)]
struct Move {
    #[serde(flatten)]
    place: PlacedPiece,
    hold: bool,
}

#[derive(Serialize)]
struct JudgedMove {
    #[serde(flatten)]
    played: Move,
    best: Move,
    loss: f32,
    mistake: bool,
    faults: u64,
}

#[derive(Serialize)]
struct Report {
    goal: String,
    hz: Option<u32>,
    moves: Vec<JudgedMove>,
}

pub fn run(file: &Path, player: u8, json: bool) -> Result<()> {
    let (recording, _) = replays::read_verified(&Desktop, file)?;
    let side = recording.replays().zip(Player::BOTH).nth(usize::from(player) - 1);
    let (replay, player) =
        side.with_context(|| format!("{} has only one player", file.display()))?;
    let review = Review::new(&recording, replay, player);
    let moves = judge_all(&review, replay)?;
    if !json {
        return output::print(describe(&review, replay, &moves));
    }
    let of = |placement: Placement| Move {
        place: PlacedPiece::new(placement.piece(), placement.cells()),
        hold: placement.uses_hold(),
    };
    let judged = |&ReviewedMove { played, verdict, faults, .. }: &ReviewedMove| JudgedMove {
        played: of(played),
        best: of(verdict.best()),
        loss: verdict.loss(),
        mistake: verdict.is_mistake(),
        faults,
    };
    let (goal, hz) = (goal_name(review.goal), review.reviewer.pace().map(Pace::hz));
    output::print_json(&Report { goal, hz, moves: moves.iter().map(judged).collect() })
}

fn judge_all(review: &Review, replay: &Replay) -> Result<Vec<ReviewedMove>> {
    let mut end = Playback::new(replay.clone());
    end.seek_piece(u64::MAX);
    // It draws only when standard error is a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} pieces, {eta} left")?;
    let progress =
        ProgressBar::new(end.game().pieces() - replay.start().pieces()).with_style(style);
    let (mut turns, mut moves) = (Turns::of(replay).peekable(), Vec::new());
    while turns.peek().is_some() {
        let batch = Vec::from_iter(turns.by_ref().take(BATCH));
        moves.par_extend(
            batch.par_iter().map(|turn| review.judge(turn)).inspect(|_| progress.inc(1)),
        );
    }
    progress.finish_and_clear();
    Ok(moves)
}

/// The worst moves, each beside the better one, and then the totals.
fn describe(review: &Review, replay: &Replay, moves: &[ReviewedMove]) -> String {
    let (mistakes, mut playback, mut text) =
        (mistakes(moves), Playback::new(replay.clone()), String::new());
    for one in mistakes.iter().take(SHOWN) {
        playback.seek_piece(one.pieces);
        text.extend(Turn::at(&playback).map(|turn| side_by_side(one, &turn)));
    }
    if moves.is_empty() {
        return "No piece locked, so there is nothing to review\n".into();
    }
    if !mistakes.is_empty() {
        text += "Each move is in small letters.\n";
    }
    // Bots, imports and some rules have no finesse, so a count of 0 would claim too much.
    let faults = match moves.iter().map(|one| one.faults).sum::<u64>() {
        0 => String::new(),
        faults => format!(", finesse faults {faults}"),
    };
    let mean = moves.iter().map(|one| one.verdict.loss()).sum::<f32>() / moves.len() as f32;
    let (goal, pieces, mistakes) = (goal_name(review.goal), moves.len(), mistakes.len());
    text + &format!(
        "Judged for {goal}: pieces {pieces}, mistakes {mistakes}, mean loss {mean:.2}{faults}\n"
    )
}

fn side_by_side(one: &ReviewedMove, turn: &Turn) -> String {
    let (game, both) = (turn.game(), [one.played, one.verdict.best()]);
    let top = |placement: &Placement| placement.cells().bottom() + placement.cells().height();
    let height = both.iter().map(top).max().unwrap_or(0);
    let [played, best] = both.map(|placement| {
        picture(game.stack(), Some((placement.piece(), placement.cells())), height)
    });
    let width = (game.board().width() as usize).max("Played".len()) + 4;
    let rows =
        played.lines().zip(best.lines()).map(|(played, best)| format!("  {played:width$}{best}\n"));
    let next: String = game.next_pieces().map(|next| next.piece().letter()).collect();
    let hold = game.hold().map_or(String::new(), |piece| format!(", hold {piece}"));
    format!(
        "Piece {}, at {}: loss {:.1}. Next {next}{hold}\n  {:width$}Better: {}\n{}\n",
        one.pieces + 1,
        clock_time(game.elapsed()),
        one.verdict.loss(),
        "Played",
        one.advice(),
        String::from_iter(rows),
    )
}

fn goal_name(goal: Goal) -> String {
    format!("{goal:?}").to_lowercase()
}
