//! One side of a duel.

use std::time::Duration;

use anyhow::{Context, Result};
use tetris_app::opponent::Style;
use tetris_app::platform::OutsideBot;
use tetris_core::{Game, Placement};
use tetris_desktop::tbp::TbpBot;
use tetris_search::bot::Budget;

use crate::commands::bot::STYLES;

/// An outside bot that has no legal move may only be slow to start, so it is asked this often.
const TRIES: u32 = 5;

pub(super) struct Contestant {
    /// A or B.
    pub(super) side: char,
    engine: Engine,
}

enum Engine {
    BuiltIn(Style, Budget),
    Outside(Box<TbpBot>, Duration),
}

impl Contestant {
    /// A name that is not a built-in bot's is a command.
    pub(super) fn new(
        side: char,
        name: &str,
        game: &Game,
        think: Duration,
        budget: Budget,
    ) -> Result<Self> {
        if let Some(&(style, ..)) =
            STYLES.iter().find(|style| style.1.eq_ignore_ascii_case(name.trim()))
        {
            let style = if style == Style::Strong { Style::Rival } else { style };
            return Ok(Self { side, engine: Engine::BuiltIn(style, budget) });
        }
        let mut bot = TbpBot::start(name, game, None).with_context(|| {
            format!("{side} is not survive, attack, strong or perfect, so it is a command")
        })?;
        bot.greet(game).with_context(|| format!("bot {side}"))?;
        Ok(Self { side, engine: Engine::Outside(bot.into(), think) })
    }

    /// Thinks for its time. It is `None` if the bot has no legal move to give.
    pub(super) fn choose(&mut self, game: &Game) -> Result<Option<Placement>> {
        match &mut self.engine {
            // An outside bot would never be asked, and so never answer.
            _ if game.position().active().is_none() => Ok(None),
            Engine::BuiltIn(style, budget) => Ok(style.choose_within(*budget, None, game)),
            Engine::Outside(bot, think) => {
                bot.choose(game, *think, TRIES).with_context(|| format!("bot {}", self.side))
            }
        }
    }

    /// Makes an outside bot forget its game.
    pub(super) fn pause(&mut self) {
        if let Engine::Outside(bot, _) = &mut self.engine {
            bot.pause();
        }
    }
}
