//! `tetris-cli bot`.

use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};
use tetris_app::opponent::Style;
use tetris_app::play::Play;
use tetris_app::text;
use tetris_core::rules::Preset;
use tetris_core::{Game, Input, Pace, Placement, Player};
use tetris_desktop::options::{GameOptions, one_of};
use tetris_desktop::tbp::TbpBot;
use tetris_search::bot::Budget;

use super::outputs::both;
use super::report::{self, Report};

pub const STYLES: [(Style, &str, &str); 4] = [
    (Style::Survive, "survive", "Keep the stack low"),
    (Style::Attack, "attack", "Send garbage, using hold and the previews"),
    (Style::Strong, "strong", "Search for what the rules and the mode reward"),
    (Style::Perfect, "perfect", "Search for one perfect clear after another"),
];
const REFUSED: &str = "the bot's move was refused";

#[derive(clap::Args)]
pub struct Options {
    /// How many pieces to play, unless the game ends first
    #[arg(long, value_name = "N")]
    pieces: u64,
    /// What the built-in bot plays for
    #[arg(long, value_parser = style_parser(), default_value = "survive", ignore_case = true, conflicts_with = "tbp")]
    style: Style,
    /// Play with the clock running, with at most one shift and one turn on each of N beats a second
    #[arg(long, value_name = "N", value_parser = parse_pace, allow_negative_numbers = true)]
    hz: Option<Pace>,
    /// Run a Tetris Bot Protocol bot instead; split into words, with no shell
    #[arg(long, value_name = "COMMAND")]
    tbp: Option<String>,
    /// Milliseconds that an outside bot or the strong one thinks for each move [default: 10 for an outside bot]
    #[arg(long, value_name = "MS")]
    think: Option<u16>,
    /// How many placements the strong bot tries for each move; unlike --think, it gives the same play every
    /// time [default: 20000]
    #[arg(long, value_name = "N", conflicts_with_all = ["think", "tbp"])]
    nodes: Option<u64>,
    /// Send the bot a row of garbage after every N pieces
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    garbage_every: Option<u64>,
    #[command(flatten)]
    pub game: GameOptions,
    #[command(flatten)]
    output: report::Options,
}

impl Options {
    /// Refuses a budget for a bot that takes none.
    pub fn check_budget(&self) -> Result<(), clap::Error> {
        let cause = match (self.think, self.nodes) {
            _ if self.style.takes_budget() || self.tbp.is_some() => return Ok(()),
            (Some(_), _) => "--think needs --tbp, or --style strong or perfect\n",
            (_, Some(_)) => "--nodes needs --style strong or perfect\n",
            (None, None) => return Ok(()),
        };
        Err(clap::Error::raw(ErrorKind::MissingRequiredArgument, cause))
    }

    fn think(&self) -> Option<Duration> {
        self.think.map(|millis| Duration::from_millis(millis.into()))
    }
}

fn style_parser() -> impl TypedValueParser<Value = Style> {
    one_of(STYLES.map(|(style, name, help)| (style, PossibleValue::new(name).help(help))))
}

fn parse_pace(text: &str) -> Result<Pace, &'static str> {
    let pace = text.parse().ok().and_then(Pace::new);
    pace.ok_or("a pace is a whole number of beats a second, from 1 to 1000")
}

pub fn run(options: &Options) -> Result<()> {
    let mut play = options.game.play()?;
    options.output.files.check(&options.game, None)?;
    let outside = options
        .tbp
        .as_deref()
        .map(|command| TbpBot::start(command, play.game(), options.hz))
        .transpose()?;
    let mut report = Report::new(&options.output);
    report.prepare(&mut play, false);
    match play_pieces(options, outside, &mut play, &mut report) {
        Ok(()) => report.finish(&play),
        // What was played before a bot failed is still written.
        failed => both(failed, options.output.files.write(&play)),
    }
}

fn play_pieces(
    options: &Options,
    mut outside: Option<TbpBot>,
    play: &mut Play,
    report: &mut Report,
) -> Result<()> {
    // It draws only when standard error is a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} pieces, {eta} left")?;
    let progress = ProgressBar::new(options.pieces).with_style(style);
    let mut on = |_, event| report.note(event);
    play.release_all_but(Player::One, &[], &mut on);

    let (mut limit, mut allowed) = (options.output.files.size_limit(), 0);
    let last = play.game().pieces().saturating_add(options.pieces);
    let mut has_waited = false;
    while play.game().pieces() < last && !play.is_over() && play.game().check_game_over().is_none()
    {
        if allowed == 0 {
            allowed = limit.steps_allowed(play)?;
        }
        allowed -= 1;
        let pieces = play.game().pieces();
        let placement = choose(options, outside.as_mut(), play.game())?;
        match (placement, options.hz, play.game().ticks_until_entry()) {
            (Some(placement), Some(pace), _) => {
                play.place_at(Player::One, pace, placement, &mut on).context(REFUSED)?
            }
            (Some(placement), None, _) => {
                play.place(Player::One, placement, &mut on).context(REFUSED)?
            }
            (None, _, Some(ticks)) => play.advance(ticks, &mut on),
            // No paced move is listed while a press waits for the game to read it, as one may in a save.
            (None, Some(_), None) if !has_waited => {
                has_waited = true;
                play.advance(1, &mut on);
            }
            // The piece is frozen, or has no way out of the stack.
            (None, _, None) => play.apply(Player::One, Input::Step, &mut on)?,
        }
        if play.game().pieces() == pieces {
            continue;
        }
        has_waited = false;
        progress.inc(1);

        let game = play.game();
        let is_due = options.garbage_every.is_some_and(|every| game.pieces().is_multiple_of(every));
        if is_due && !play.is_over() && game.check_game_over().is_none() {
            let hole = game.checksum() % game.rules().width() as u64;
            play.apply(Player::One, Input::garbage(1, hole as u8), &mut on)?;
        }
    }
    progress.finish_and_clear();
    Ok(())
}

fn choose(
    options: &Options,
    outside: Option<&mut TbpBot>,
    game: &Game,
) -> Result<Option<Placement>> {
    let Some(bot) = outside else {
        let budget = options.think().map(Budget::time).or(options.nodes.map(Budget::nodes));
        return Ok(options.style.choose_within(budget.unwrap_or(Style::BUDGET), options.hz, game));
    };
    let is_stuck = game.position().placements(game.rules()).is_empty()
        || options.hz.is_some_and(|pace| pace.placements(game).is_empty());
    let think = options.think().unwrap_or(Duration::from_millis(10));
    let answer = if is_stuck { Ok(None) } else { bot.choose(game, think, u32::MAX) };
    answer.map_err(|error| blame_rules(error, &options.game, game))
}

/// The protocol cannot tell a bot the rules, so unusual ones are the likeliest cause of its failure.
fn blame_rules(error: Error, options: &GameOptions, game: &Game) -> Error {
    if matches!(Preset::of(game.rules()), Some(Preset::Guideline | Preset::League)) {
        return error;
    }
    let is_default = options.preset.is_none() && options.rules.is_none() && options.load.is_none();
    anyhow!(
        "{error:#}; {}the rules are `{}`, which outside bots do not know; most need --preset guideline",
        if is_default { "with no --preset " } else { "" },
        text::rules_name(game),
    )
}
