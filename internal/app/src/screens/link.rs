//! Starts the game that a link describes, such as `?preset=league&mode=sprint&seed=42`.

use std::str::FromStr;

use anyhow::{Context as _, Error, Result, anyhow, bail};
use tetris_core::Mode;
use tetris_core::rules::Preset;
use tetris_formats::board::{self, has_fumen};
use tetris_formats::internal::modes::{MODES, with_goal};
use tetris_formats::internal::wording::{shortened, unknown};
use tetris_formats::save::{Opponent, Strength};

use super::app::App;
use super::board_field;
use super::context::Context;
use super::screen::Route;
use crate::drills::{DrillChoice, DrillKind, OPENERS};
use crate::play::Recipe;

const PARTS: [&str; 11] = [
    "preset", "mode", "lines", "level", "seed", "versus", "board", "fumen", "drill", "opener",
    "mirror",
];
/// How the parts start that other sites add to a link, to follow it.
const TRACKERS: [&str; 4] = ["utm_", "fbclid", "gclid", "ref"];
const STRENGTHS: [Strength; 4] =
    [Strength::Easy, Strength::Normal, Strength::Hard, Strength::Expert];

impl App {
    /// Takes the names and values of the link's parts. With a mistake in any, no game starts.
    pub fn open_link(&mut self, parts: &[(String, String)]) {
        let is_ours =
            |(name, _): &&(String, String)| !TRACKERS.iter().any(|it| name.starts_with(it));
        let link = Link(parts.iter().filter(is_ours).collect());
        if !link.0.is_empty() {
            let route = link.route(&mut self.context).context("the link");
            self.leave_for(route);
        }
    }
}

struct Link<'a>(Vec<&'a (String, String)>);

impl Link<'_> {
    fn route(&self, context: &mut Context) -> Result<Route> {
        self.check_names()?;
        let board = match (self.text("board"), self.text("fumen")) {
            (Some(_), Some(_)) => bail!("it has both a board and a fumen"),
            (_, Some(text)) if !has_fumen(text) => {
                bail!("`{}` is not a fumen", shortened(text, 40))
            }
            (Some(rows), _) if !has_fumen(rows) => Some(rows.replace(['/', ','], "\n")),
            (board, fumen) => board.or(fumen).map(String::from),
        };
        let preset = self.one_of("preset", Preset::ALL.iter().map(|&it| (it.name(), it)))?;
        let (level, seed) = (self.number("level", u32::MAX)?, self.number("seed", u64::MAX)?);
        if let Some(kind) = self.place_among("drill", &DrillKind::ALL.map(DrillKind::name))? {
            self.refuse(&["mode", "lines", "versus"], "does not go with a drill")?;
            let setups = board.map(|text| board::parse_setups(&text)).transpose();
            return Ok(Route::Drill(Box::new(DrillChoice {
                kind: DrillKind::ALL[kind],
                preset,
                seed,
                level,
                opener: self.place_among("opener", &OPENERS.map(|opener| opener.0))?,
                setups: setups.context("its board")?.unwrap_or_default(),
                mirror: self.place_among("mirror", &["yes", "no"])? == Some(0),
            })));
        }
        self.refuse(&["opener", "mirror"], "needs `drill=opener`")?;
        let mode = self.one_of("mode", MODES.map(|mode| (mode.name(), mode)))?;
        let mut mode = mode.unwrap_or(if board.is_some() { Mode::Zen } else { Mode::Endless });
        if let Some(lines) = self.number("lines", u32::MAX)? {
            mode = with_goal(mode, lines)
                .with_context(|| format!("{} has no goal in lines", mode.name()))?;
        }
        let bots = STRENGTHS.map(|strength| (strength.name(), Opponent::Bot(strength)));
        let recipe = Recipe {
            mode,
            level,
            seed,
            opponent: self
                .one_of("versus", bots.into_iter().chain([("human", Opponent::Human)]))?,
            ..Recipe::new(preset.unwrap_or(Preset::Guideline).rules())
        };
        match board {
            Some(text) => {
                board_field::start(context, recipe, board::parse(&text).context("its board")?)
            }
            None => Ok(Route::new_game(context.start(&recipe)?)),
        }
    }

    fn check_names(&self) -> Result<()> {
        for (index, (name, _)) in self.0.iter().enumerate() {
            if !PARTS.iter().any(|part| part.eq_ignore_ascii_case(name)) {
                bail!(unknown("part", name, PARTS));
            }
            if self.0[..index].iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(name)) {
                bail!("it has `{name}` twice");
            }
        }
        Ok(())
    }

    fn refuse(&self, parts: &[&str], reason: &str) -> Result<()> {
        match parts.iter().find(|part| self.text(part).is_some()) {
            Some(part) => bail!("`{part}` {reason}"),
            None => Ok(()),
        }
    }

    fn text(&self, part: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(part)).map(|it| it.1.trim())
    }

    fn number<T: FromStr + Into<u64>>(&self, part: &str, most: T) -> Result<Option<T>> {
        let Some(text) = self.text(part) else { return Ok(None) };
        let (shown, most) = (shortened(text, 40), most.into());
        let mistake = |_| anyhow!("{part} `{shown}` is not a whole number from 0 to {most}");
        text.parse().map(Some).map_err(mistake)
    }

    fn one_of<T: Copy>(
        &self,
        part: &str,
        values: impl IntoIterator<Item = (&'static str, T)>,
    ) -> Result<Option<T>> {
        let (names, values): (Vec<_>, Vec<_>) = values.into_iter().unzip();
        Ok(self.place_among(part, &names)?.map(|place| values[place]))
    }

    fn place_among(&self, part: &str, names: &[&str]) -> Result<Option<usize>> {
        let Some(text) = self.text(part) else { return Ok(None) };
        match names.iter().position(|name| name.eq_ignore_ascii_case(text)) {
            None => Err(Error::msg(unknown(part, text, names.iter().copied()))),
            place => Ok(place),
        }
    }
}
