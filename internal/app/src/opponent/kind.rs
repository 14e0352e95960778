//! The kinds of opponent, and how strongly a bot plays.

use serde::{Deserialize, Serialize};
use tetris_core::rules::Preset;
use tetris_core::{Game, Pace, Player};

use super::speed::Speed;
use super::style::Style;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    Bot(Strength),
    Human,
}

impl Opponent {
    /// The rules to play when none are named.
    pub(crate) fn default_preset(opponent: Option<Self>) -> Preset {
        if opponent.is_some() { Preset::Guideline } else { Preset::Classic }
    }

    /// What to call a player in a match against this opponent.
    pub(crate) fn name_of(self, player: Player) -> String {
        match (self, player) {
            (Self::Human, _) => format!("Player {}", player.index() + 1),
            (Self::Bot(_), Player::One) => "You".into(),
            (Self::Bot(strength), _) => format!("Bot ({})", strength.name()),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Strength {
    /// Plays to survive, at 0.75 pieces a second
    Easy,
    /// Attacks, at 1.5 pieces a second
    #[default]
    Normal,
    /// Attacks, at 3 pieces a second
    Hard,
    /// The strong bot, at 3 pieces a second
    #[value(alias = "strong")]
    Expert,
}

impl Strength {
    pub(crate) fn name(self) -> &'static str {
        ["easy", "normal", "hard", "expert"][self as usize]
    }

    pub(crate) fn style(self, game: &Game) -> Style {
        match self {
            Self::Easy => Style::Survive,
            Self::Normal | Self::Hard => Style::quick(game),
            Self::Expert => Style::Strong,
        }
    }

    pub(crate) fn speed(self) -> Speed {
        Speed([75, 150, 300, 300][self as usize])
    }

    /// How fast it taps when it plays at `speed`. Each piece has at least ten beats, which is enough for
    /// hold, a trip to the wall and a spin.
    pub(crate) fn pace(self, speed: Speed) -> Pace {
        let hz = [8, 15, 30, 30][self as usize].max(speed.0.div_ceil(10));
        Pace::new(hz.into()).expect("a speed is at most 20 pieces a second")
    }
}
