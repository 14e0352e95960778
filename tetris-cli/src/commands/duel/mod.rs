//! `tetris-cli duel`: a referee for two bots.

mod contestant;
mod referee;
mod tally;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use tetris_app::platform::Platform;
use tetris_app::play::Recipe;
use tetris_core::Handling;
use tetris_core::rules::Preset;
use tetris_desktop::Desktop;
use tetris_desktop::options::GameOptions;
use tetris_formats::save::Opponent;
use tetris_search::bot::Budget;

use crate::output;
use contestant::Contestant;
use tally::Tally;

#[derive(clap::Args)]
pub struct Options {
    /// `survive`, `attack`, `strong`, or the command of a Tetris Bot Protocol bot
    a: String,
    /// Its opponent, named in the same way
    b: String,
    /// How many rounds to play; each has the seed after the last one's
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Milliseconds that each bot thinks for a move; they think at the same time
    #[arg(long, value_name = "MS", default_value_t = 20)]
    think: u16,
    /// Let `strong` try this many placements for a move, whatever the time, so that it plays repeatably
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub game: GameOptions,
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(options.game.load.is_none(), "a duel starts new games, so it cannot take --load");
    let has_strong =
        [&options.a, &options.b].iter().any(|name| name.trim().eq_ignore_ascii_case("strong"));
    ensure!(options.nodes.is_none() || has_strong, "--nodes needs a side to be `strong`");
    let recipe = options.game.recipe(Preset::Guideline)?;
    // With gravity, a bot's piece would have fallen during the turn's time, to where it does not expect it.
    let rules = recipe.rules.to_builder().no_gravity(true).build()?;
    let first = recipe.start(Handling::new(), Desktop.seed())?;
    let recipe = Recipe { rules, opponent: Some(Opponent::Human), ..recipe };

    let think = Duration::from_millis(options.think.into());
    let budget = options.nodes.map_or(Budget::time(think), Budget::nodes);
    let enter = |side, name| Contestant::new(side, name, first.game(), think, budget);
    let mut contestants = [enter('A', &options.a)?, enter('B', &options.b)?];

    // It draws only when standard error is a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} rounds, {msg}, {eta} left")?;
    let progress = ProgressBar::new(options.rounds.into()).with_style(style).with_message("0–0");
    let mut tally = Tally { seed: first.game().seed(), ..Tally::default() };
    for round in 0..options.rounds {
        let recipe = Recipe { seed: Some(tally.seed.wrapping_add(round.into())), ..recipe.clone() };
        let played = referee::play_round(
            recipe.start(Handling::new(), Desktop.seed())?,
            &mut contestants,
            &mut tally,
        );
        let [a, b] = tally.wins;
        played.with_context(|| format!("in round {}, at {a}–{b}", round + 1))?;
        progress.set_message(format!("{a}–{b}"));
        progress.inc(1);
    }
    progress.finish_and_clear();
    match options.json {
        true => output::print_json(&tally.json()),
        false => output::print(tally.text([&options.a, &options.b])),
    }
}
