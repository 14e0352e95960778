//! The kinds of opponent, and how strongly a bot plays.

use serde::{Deserialize, Serialize};
use tetris_core::rules::Preset;
use tetris_core::{Pace, Player};

use super::speed::Speed;

/// Who plays the second side of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    /// A bot.
    Bot(Strength),
    /// A second person.
    Human,
}

impl Opponent {
    /// The rules to play when none are named.
    #[doc(hidden)]
    pub fn default_preset(opponent: Option<Self>) -> Preset {
        if opponent.is_some() { Preset::Guideline } else { Preset::Classic }
    }

    /// What to call a player in a match against this opponent.
    pub fn name_of(self, player: Player) -> String {
        match (self, player) {
            (Self::Human, _) => format!("Player {}", player.index() + 1),
            (Self::Bot(_), Player::One) => "You".into(),
            (Self::Bot(strength), _) => format!("Bot ({})", strength.name()),
        }
    }
}

/// How well a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    Expert,
}

impl Strength {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard", "expert"][self as usize]
    }

    /// How fast it plays unless it is told.
    pub fn speed(self) -> Speed {
        Speed([75, 150, 300, 300][self as usize])
    }

    /// How fast it taps when it plays at `speed`. Each piece has at least ten beats, which is enough for
    /// hold, a trip to the wall and a spin.
    pub fn pace(self, speed: Speed) -> Pace {
        let hz = [8, 15, 30, 30][self as usize].max(speed.0.div_ceil(10));
        Pace::new(hz.into()).expect("a speed is at most 20 pieces a second")
    }
}
