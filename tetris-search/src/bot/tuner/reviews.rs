//! `tune reviews`: what a review makes of games whose faults are known.

use anyhow::{Context, Result};
use rayon::prelude::*;
use tetris_core::bot::Bot;
use tetris_core::replay::RecordedGame;
use tetris_core::{Board, Game, Mode, Placement, Rules, Setup};

use crate::bot::{Budget, Goal, Search};
use crate::review::{Reviewer, Turn, Turns, Verdict};

#[derive(clap::Args)]
pub(super) struct Options {
    /// How many games of 100 pieces each player has, for each goal
    #[arg(long, value_name = "N", default_value_t = 10)]
    games: u64,
}

const PIECES: u64 = 100;
/// One move in this many is a planted blunder.
const EVERY: u64 = 10;

type Player = fn(&Game) -> Option<Placement>;

pub(super) fn run(options: &Options) -> Result<()> {
    let players: [(&str, Player); 4] = [
        ("easy", |game| Bot::survivor().choose(game.rules(), &game.position())),
        ("normal", |game| Bot::attacker().choose(game.rules(), &game.position())),
        // It has more nodes than the review, so its moves are not simply the review's own.
        ("expert", |game| strong(game, 50_000)),
        ("planted", |game| planted(game).or_else(|| strong(game, 20_000))),
    ];
    let (guideline, nes) = (Rules::guideline(), Rules::nes());
    for (rules, mode) in [
        (&guideline, Mode::Endless),
        (&guideline, Mode::sprint(40)),
        (&guideline, Mode::dig(100)),
        (&nes, Mode::Endless),
    ] {
        let start = |seed| Setup::new(rules.clone(), seed).mode(mode).start();
        println!("{:?}", Goal::of(&start(0)?));
        for (name, player) in players {
            let counts = |turn: &Turn| name != "planted" || planted(turn.game()).is_some();
            let games =
                (0..options.games).into_par_iter().map(|seed| review(start(seed)?, player, counts));
            let games = games.collect::<Result<Vec<_>>>()?;
            let verdicts = games.iter().flatten();
            let (moves, mistakes) =
                (verdicts.clone().count(), verdicts.clone().filter(|one| one.is_mistake()).count());
            let loss = verdicts.map(Verdict::loss).sum::<f32>() / moves as f32;
            println!("  {name}: {mistakes} mistakes in {moves} moves, mean loss {loss:.2}");
        }
    }
    Ok(())
}

fn review(game: Game, player: Player, counts: impl Fn(&Turn) -> bool) -> Result<Vec<Verdict>> {
    let (goal, mut recorded) = (Goal::of(&game), RecordedGame::new(game));
    while recorded.game().pieces() < PIECES {
        recorded.advance(recorded.game().ticks_until_entry().unwrap_or(0), |_| {});
        let Some(placement) = player(recorded.game()) else { break };
        for input in recorded.game().inputs_for(placement)? {
            recorded.apply(input, |_| {})?;
        }
    }
    let replay = recorded.replay().context("the game was not recorded")?;
    let reviewer = Reviewer::new(&replay, goal);
    Ok(Turns::of(&replay).filter(counts).map(|turn| reviewer.judge(&turn)).collect())
}

fn strong(game: &Game, nodes: u64) -> Option<Placement> {
    let mut search = Search::for_game(game, Goal::of(game), None);
    search.think(Budget::nodes(nodes));
    Some(search.plan()?.first())
}

fn planted(game: &Game) -> Option<Placement> {
    blunder(game).filter(|_| game.pieces() % EVERY == EVERY - 1)
}

/// One of the placements that shut in empty cells, picked with no regard to any judge. Cells that a piece
/// could be slid into do not count.
fn blunder(game: &Game) -> Option<Placement> {
    let (rules, position) = (game.rules(), game.position());
    let shuts_in = |&placement: &Placement| {
        let mut after = position;
        after.play(rules, placement).lines() == 0
            && shut_in(after.board()) > shut_in(position.board())
    };
    let blunders = Vec::from_iter(position.placements(rules).iter().filter(shuts_in));
    blunders.get(position.key() as usize % blunders.len().max(1)).copied()
}

/// The empty cells with no way to the sky, going up and sideways.
fn shut_in(board: &Board) -> u32 {
    let full = (1 << board.width()) - 1;
    let (mut open, mut count) = (full, 0);
    for empty in (0..board.stack_height()).rev().map(|y| !board.row(y) & full) {
        open =
            (0..board.width()).fold(open & empty, |open, _| (open | open << 1 | open >> 1) & empty);
        count += (empty & !open).count_ones();
    }
    count
}
