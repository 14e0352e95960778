//! What keys mean outside play. One table for each screen gives both its keys and its hints.

use crate::keys::{Key, PadButton};
use crate::view::Hint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    /// Move the cursor by this many rows.
    Move(isize),
    /// Change the value under it.
    Change(isize),
    /// Step through a replay by pieces.
    Step(isize),
    /// Go to a replay's start or end.
    Jump(isize),
    Accept,
    Back,
    Pause,
    Continue,
    Restart,
    Save,
    Load,
    Watch,
    Quit,
    Erase,
}

/// A line of help, and the keys behind it.
pub(super) struct Choice {
    label: &'static str,
    keys: Vec<(Key, Command)>,
}

/// A choice of one command.
pub(super) fn choice(
    label: &'static str,
    command: Command,
    keys: impl IntoIterator<Item = Key>,
) -> Choice {
    Choice { label, keys: keys.into_iter().map(|key| (key, command)).collect() }
}

/// A choice of less or more, with each pair of keys in that order.
pub(super) fn either(
    label: &'static str,
    command: fn(isize) -> Command,
    pairs: &[[Key; 2]],
) -> Choice {
    Choice {
        label,
        keys: pairs
            .iter()
            .flat_map(|&[less, more]| [(less, command(-1)), (more, command(1))])
            .collect(),
    }
}

pub(super) const fn letter(letter: char) -> Key {
    Key::Character(letter)
}

/// Outside play, every pad is alike.
pub(super) const fn pad(button: PadButton) -> Key {
    Key::Pad(0, button)
}

pub(super) fn up_down(label: &'static str) -> Choice {
    either(
        label,
        Command::Move,
        &[[Key::Up, Key::Down], [pad(PadButton::Up), pad(PadButton::Down)]],
    )
}

pub(super) fn left_right(label: &'static str) -> Choice {
    either(
        label,
        Command::Change,
        &[[Key::Left, Key::Right], [pad(PadButton::Left), pad(PadButton::Right)]],
    )
}

pub(super) fn accept(label: &'static str) -> Choice {
    choice(label, Command::Accept, [Key::Enter, pad(PadButton::A)])
}

pub(super) fn back(label: &'static str) -> Choice {
    choice(label, Command::Back, [Key::Esc, pad(PadButton::B)])
}

/// The first meaning that the choices give a key.
pub(super) fn meaning(choices: &[Choice], key: Key) -> Option<Command> {
    let key = if let Key::Pad(_, button) = key { pad(button) } else { key };
    choices.iter().flat_map(|choice| &choice.keys).find(|bound| bound.0 == key).map(|bound| bound.1)
}

/// Hints for the keyboard, or for a pad. A key that an earlier choice has taken is left out.
pub(super) fn hints(choices: &[Choice], for_pad: bool) -> Vec<Hint> {
    let shown = |&&(key, command): &&(Key, Command)| {
        matches!(key, Key::Pad(..)) == for_pad && meaning(choices, key) == Some(command)
    };
    choices
        .iter()
        .filter_map(|choice| {
            hint(choice.keys.iter().filter(shown).map(|bound| bound.0), choice.label)
        })
        .collect()
}

pub(super) fn hint(keys: impl Iterator<Item = Key>, label: &str) -> Option<Hint> {
    let name = |key| match key {
        Key::Left | Key::Pad(_, PadButton::Left) => "←".into(),
        Key::Right | Key::Pad(_, PadButton::Right) => "→".into(),
        Key::Up | Key::Pad(_, PadButton::Up) => "↑".into(),
        Key::Down | Key::Pad(_, PadButton::Down) => "↓".into(),
        key => key.to_string(),
    };
    let keys = keys.map(name).collect::<Vec<_>>().join(" ");
    (!keys.is_empty()).then(|| Hint { keys, label: label.into() })
}

/// An index moved within a list, wrapping at its ends.
pub(super) fn cycle(index: usize, by: isize, length: usize) -> usize {
    (index as isize + by).rem_euclid(length.max(1) as isize) as usize
}

/// The item `by` places from `item`.
pub(super) fn neighbour<T: Copy + PartialEq>(items: &[T], item: T, by: isize) -> T {
    items[cycle(items.iter().position(|&other| other == item).unwrap_or(0), by, items.len())]
}
