//! The offer to go back to a game that was restarted, perhaps by a slip of the finger.

use std::path::PathBuf;
use std::time::Duration;

use super::commands::{Choice, Command, choice, letter, pad};
use super::context::Context;
use crate::keys::{Key, PadButton};

/// How much of the new game can be played before the offer ends. The list of saves still has the old one.
const OFFERED_FOR: Duration = Duration::from_secs(15);

pub(super) struct PutAside {
    pub(super) save: PathBuf,
    left: Duration,
}

impl PutAside {
    pub(super) fn offer(context: &mut Context, save: PathBuf) -> Self {
        context.say(match key(context).filter(|_| !context.using_pad) {
            _ if context.using_touch => "Game put aside. Tap Go back for it.".into(),
            Some(key) => format!("Game put aside. {} goes back to it.", context.key_name(key)),
            None => "Game put aside. Pause to go back to it.".into(),
        });
        Self { save, left: OFFERED_FOR }
    }

    pub(super) fn after(self, played: Duration) -> Option<Self> {
        Some(Self { left: self.left.checked_sub(played)?, ..self })
    }

    /// A pad has no button to spare in play.
    pub(super) fn choice(context: &Context, is_in_play: bool) -> Choice {
        let button = (!is_in_play).then_some(pad(PadButton::LeftShoulder));
        choice("Go back", Command::GoBack, key(context).into_iter().chain(button))
    }
}

fn key(context: &Context) -> Option<Key> {
    ['b', 'g', 'k'].map(letter).into_iter().find(|&key| !context.is_bound(key))
}
