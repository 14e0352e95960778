//! `tune compare`: matches between two sets of weights, a piece each a turn.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use tetris_core::{EventKind, Game, Match, Player, Rules};

use crate::bot::judge::{Judge, LOSS};
use crate::bot::node::Node;
use crate::bot::weights::Weights;
use crate::bot::{Budget, Search};

#[derive(clap::Args)]
pub(super) struct Options {
    /// The weights of the two players
    #[arg(num_args = 2, required = true, value_name = "FILE")]
    weights: Vec<PathBuf>,
    /// Play under `league`, not `guideline`
    #[arg(long)]
    league: bool,
    /// How many rounds to play
    #[arg(long, value_name = "N", default_value_t = 200)]
    rounds: u64,
    /// Each player's nodes for a move
    #[arg(long, num_args = 2, value_name = "N", default_values_t = [3000; 2])]
    nodes: Vec<u64>,
    /// What topping out costs each player, in rows of attack
    #[arg(long, num_args = 2, value_name = "ROWS", default_values_t = [LOSS; 2])]
    loss: Vec<f32>,
}

const LONGEST_ROUND: u64 = 1500;
const TICKS_OF_A_TURN: u64 = 200;

pub(super) fn run(options: &Options) -> Result<()> {
    ensure!(options.rounds > 0, "--rounds must be at least 1");
    let rules = if options.league { Rules::league() } else { Rules::guideline() };
    let rules = rules.to_builder().no_gravity(true).build()?;
    let mut players = Vec::new();
    for (index, path) in options.weights.iter().take(2).enumerate() {
        let judge = Judge::Versus(
            Arc::new(super::files::read(path, Weights::Guideline)?),
            options.loss[index],
        );
        players.push((judge, Budget::nodes(options.nodes[index])));
    }
    let rounds: Vec<_> =
        (0..options.rounds).into_par_iter().map(|seed| play(&rules, seed, &players)).collect();
    let pieces: u64 = rounds.iter().map(|round| round.pieces).sum();
    for player in Player::BOTH {
        let wins = rounds.iter().filter(|round| round.winner == Some(player)).count();
        let attack: u64 = rounds.iter().map(|round| round.attack[player.index()]).sum();
        let (name, attack) =
            (options.weights[player.index()].display(), attack as f64 / pieces as f64);
        println!("{name}: {wins} wins, {attack:.3} attack a piece");
    }
    println!("{} pieces a round", pieces / options.rounds);
    Ok(())
}

#[derive(Default)]
struct Round {
    winner: Option<Player>,
    pieces: u64,
    attack: [u64; 2],
}

fn play(rules: &Rules, seed: u64, players: &[(Judge, Budget)]) -> Round {
    let (mut versus, mut round) = (Match::new(Game::new(rules.clone(), seed)), Round::default());
    while versus.outcome().is_none() && round.pieces < LONGEST_ROUND {
        for (player, (judge, budget)) in Player::BOTH.into_iter().zip(players) {
            let mut search =
                Search::judged_by(judge.clone(), rules, Node::new(versus.game(player).position()));
            search.think(*budget);
            let Some(plan) = search.plan() else { continue };
            for input in versus.game(player).inputs_for(plan.first()).expect("a plan is legal") {
                versus
                    .apply(player, input, |_, event| {
                        if let EventKind::Locked { lock, .. } = event.kind() {
                            round.attack[player.index()] += u64::from(lock.attack());
                        }
                    })
                    .expect("a placement's inputs are accepted");
            }
        }
        versus.advance(TICKS_OF_A_TURN, |_, _| {});
        round.pieces += 1;
    }
    Round { winner: versus.outcome().and_then(|outcome| outcome.winner()), ..round }
}
