//! What keys and pad buttons do to the piece, and the hints that say so.

use std::time::Duration;

use tetris_core::{Action, Player};
use tetris_formats::save::Opponent;

use super::commands::pad;
use super::context::Context;
use crate::keys::{Key, PadButton, Stroke};
use crate::play::Play;
use crate::session::Session;
use crate::settings::{Bindings, Control};
use crate::view::Hint;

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
    if let Key::Touch(action) = key {
        return Some((Player::One, action));
    }
    if let Key::Pad(slot, _) = key {
        let player = if shared && slot % 2 == 1 { Player::Two } else { Player::One };
        return pad_action(&context.settings.bindings, key).map(|action| (player, action));
    }
    context.settings.bindings.controls(key).find_map(|control| match control {
        Control::Solo(action) if !shared => Some((Player::One, action)),
        Control::Shared(player, action) if shared => Some((player, action)),
        _ => None,
    })
}

/// Every pad has the same bindings. Stick up does nothing: it would hard drop by accident.
pub(super) fn pad_action(bindings: &Bindings, key: Key) -> Option<Action> {
    match key {
        Key::Pad(_, PadButton::StickLeft) => Some(Action::Left),
        Key::Pad(_, PadButton::StickRight) => Some(Action::Right),
        Key::Pad(_, PadButton::StickDown) => Some(Action::SoftDrop),
        Key::Pad(_, button) => bindings.controls(pad(button)).find_map(|control| match control {
            Control::Pad(action) => Some(action),
            _ => None,
        }),
        _ => None,
    }
}

/// Gives a key to the game. Returns false if it is not a game key.
pub(super) fn apply(context: &Context, session: &mut Session, key: Key, stroke: Stroke) -> bool {
    let Some((player, action)) = action(context, &session.play, key) else { return false };
    let guard = Duration::from_millis(context.settings.play.drop_guard.into());
    match stroke {
        Stroke::Down | Stroke::Tap
            if action == Action::HardDrop && session.has_just_locked(player, guard) => {}
        Stroke::Down => session.press(key, player, action),
        Stroke::Up => session.release(key),
        Stroke::Tap => session.tap(player, action),
        // The key may have gone down unseen: before the focus came, or before the first release.
        Stroke::Repeat if context.keyboard.reports_releases => press_held(context, session),
        Stroke::Repeat if acts_while_held(action) => session.tap(player, action),
        Stroke::Repeat => {}
    }
    true
}

/// Presses the buttons whose keys are already down, as after a pause or a restart.
pub(super) fn press_held(context: &Context, session: &mut Session) {
    let button = |(key, _)| {
        let (player, action) = action(context, &session.play, key)?;
        acts_while_held(action).then_some((key, player, action))
    };
    session.press_held(context.keyboard.held().filter_map(button).collect());
}

/// Counts the time for which keys were down before play towards their repeat.
pub(super) fn charge_held(context: &Context, session: &mut Session) {
    context.keyboard.held().for_each(|(key, time)| session.charge(key, time));
}

/// The other actions happen once for each press, so a key that is merely down must not cause them.
fn acts_while_held(action: Action) -> bool {
    matches!(action, Action::Left | Action::Right | Action::SoftDrop)
}

/// What the hints call an action.
pub(super) fn label(action: Action) -> &'static str {
    HINTS.iter().find(|hint| hint.1.contains(&action)).map_or("", |hint| hint.0)
}

/// Only what the rules allow is shown. Two people's keys stand side by side.
pub(super) fn hints(context: &Context, play: &Play) -> Vec<Hint> {
    let bindings = &context.settings.bindings;
    let allowed = HINTS.iter().filter(|(_, actions)| play.game().rules().allows(actions[0]));
    let line = |&(label, actions): &(&str, &[Action])| {
        let keys = |control: &dyn Fn(Action) -> Control| {
            context.hint(actions.iter().flat_map(|&action| bindings.keys(control(action))), label)
        };
        if context.using_pad {
            return keys(&Control::Pad);
        }
        if play.opponent() != Some(Opponent::Human) {
            return keys(&Control::Solo);
        }
        let [one, two] = Player::BOTH.map(|player| {
            keys(&|action| Control::Shared(player, action))
                .map_or("-".into(), |hint| hint.keys_text())
        });
        Some(Hint { keys: vec![format!("{one} | {two}")], label: label.into(), is_button: false })
    };
    allowed.filter_map(line).collect()
}
