//! What keys and pad buttons do to the piece, and the hints that say so.

use tetris_core::{Action, Player};

use super::commands::{hint, pad};
use super::context::Context;
use crate::keys::{Key, PadButton};
use crate::opponent::Opponent;
use crate::play::Play;
use crate::settings::Control;
use crate::view::Hint;

const PAD: [(PadButton, Action); 9] = [
    (PadButton::Left, Action::Left),
    (PadButton::Right, Action::Right),
    (PadButton::Down, Action::SoftDrop),
    (PadButton::Up, Action::HardDrop),
    (PadButton::A, Action::RotateCw),
    (PadButton::B, Action::RotateCcw),
    (PadButton::X, Action::Rotate180),
    (PadButton::LeftShoulder, Action::Hold),
    (PadButton::RightShoulder, Action::Hold),
];

const HINTS: [(&str, &[Action]); 7] = [
    ("Move", &[Action::Left, Action::Right]),
    ("Soft drop", &[Action::SoftDrop]),
    ("Hard drop", &[Action::HardDrop]),
    ("Turn right", &[Action::RotateCw]),
    ("Turn left", &[Action::RotateCcw]),
    ("Half turn", &[Action::Rotate180]),
    ("Hold", &[Action::Hold]),
];

pub(super) fn action(context: &Context, play: &Play, key: Key) -> Option<(Player, Action)> {
    let shared = play.opponent() == Some(Opponent::Human);
    if let Key::Pad(slot, button) = key {
        let player = if shared && slot % 2 == 1 { Player::Two } else { Player::One };
        return PAD.iter().find(|bound| bound.0 == button).map(|bound| (player, bound.1));
    }
    context.settings.bindings.controls(key).find_map(|control| match control {
        Control::Solo(action) if !shared => Some((Player::One, action)),
        Control::Shared(player, action) if shared => Some((player, action)),
        _ => None,
    })
}

/// Only what the rules allow is shown. Two people's keys stand side by side.
pub(super) fn hints(context: &Context, play: &Play) -> Vec<Hint> {
    let bindings = &context.settings.bindings;
    let allowed = HINTS.iter().filter(|(_, actions)| play.game().rules().allows(actions[0]));
    let line = |&(label, actions): &(&str, &[Action])| {
        let keys = |control: &dyn Fn(Action) -> Control| {
            hint(actions.iter().flat_map(|&action| bindings.keys(control(action))), label)
        };
        if context.using_pad {
            return hint(
                PAD.iter().filter(|bound| actions.contains(&bound.1)).map(|bound| pad(bound.0)),
                label,
            );
        }
        if play.opponent() != Some(Opponent::Human) {
            return keys(&Control::Solo);
        }
        let [one, two] = Player::BOTH.map(|player| {
            keys(&|action| Control::Shared(player, action)).map_or("-".into(), |hint| hint.keys)
        });
        Some(Hint { keys: format!("{one} | {two}"), label: label.into() })
    };
    allowed.filter_map(line).collect()
}
