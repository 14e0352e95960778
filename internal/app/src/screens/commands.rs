//! What keys mean outside play. One table for each screen gives both its keys and its hints.

use crate::keys::{Key, PadButton};
use crate::view::Pointer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    /// Move the cursor by this many rows.
    Move(isize),
    /// Change the value under it.
    Change(isize),
    /// Step through a replay by pieces, or change a value by a long step.
    Step(isize),
    /// Go to a replay's start or end.
    Jump(isize),
    Accept,
    Back,
    Pause,
    Continue,
    Restart,
    /// Go back to the game that a restart put aside.
    GoBack,
    Undo,
    Redo,
    /// Open zen's editor, to which the next five belong.
    Edit,
    Paint,
    FillRow,
    Copy,
    Paste,
    Point(Pointer),
    /// Ask where the piece should go.
    Hint,
    Save,
    Load,
    /// Give the player a copy of what the screen shows, on a page.
    Download,
    Watch,
    /// Have the bot judge a replay's moves, or put its verdicts away.
    Review,
    /// Practise in zen from this moment of a replay.
    Zen,
    /// Put another player of an imported round first.
    NextPlayer,
    Settings,
    Rename,
    Quit,
    Erase,
    /// Ask whether to delete what is under the cursor.
    Delete,
    /// The answer to the screen's question was yes.
    Confirm,
}

impl Command {
    /// Whether a held key gives it again and again.
    pub(super) fn repeats(self) -> bool {
        matches!(self, Self::Move(_) | Self::Change(_) | Self::Step(_) | Self::Erase)
    }
}

/// A line of help, and the keys behind it.
pub(super) struct Choice {
    pub(super) label: &'static str,
    keys: Vec<(Key, Command)>,
    /// The commands that must have a key on the keyboard, however the player has bound them.
    needed: Vec<Command>,
    /// Whether a touch screen has a button for it.
    pub(super) has_button: bool,
}

impl Choice {
    /// Its one command, or those for less and for more.
    pub(super) fn commands(&self) -> Vec<Command> {
        let of_keys = self.keys.iter().map(|bound| bound.1);
        let mut commands = Vec::from_iter(self.needed.iter().copied().chain(of_keys).take(2));
        commands.dedup();
        commands
    }

    /// A finger does this without a button.
    pub(super) fn without_button(self) -> Self {
        Self { has_button: false, ..self }
    }

    /// It may be left with no key. A player who unbinds Restart wants no key for it in play.
    pub(super) fn optional(self) -> Self {
        Self { needed: Vec::new(), ..self }
    }
}

/// A choice of one command.
pub(super) fn choice(
    label: &'static str,
    command: Command,
    keys: impl IntoIterator<Item = Key>,
) -> Choice {
    Choice {
        label,
        keys: keys.into_iter().map(|key| (key, command)).collect(),
        needed: vec![command],
        has_button: true,
    }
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
        needed: vec![command(-1), command(1)],
        has_button: true,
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
    either(label, Command::Move, &[[Key::Up, Key::Down], [PadButton::Up, PadButton::Down].map(pad)])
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

pub(super) fn yes_or_no(yes: &'static str, command: Command) -> Vec<Choice> {
    let no = choice("No, go back", Command::Back, [letter('n'), Key::Esc, pad(PadButton::B)]);
    vec![choice(yes, command, [letter('y'), pad(PadButton::A)]), no]
}

pub(super) fn step(label: &'static str) -> Choice {
    let shoulders = [PadButton::LeftShoulder, PadButton::RightShoulder].map(pad);
    either(label, Command::Step, &[[letter(','), letter('.')], shoulders])
}

/// Some keyboards have no Delete key.
pub(super) fn delete() -> Choice {
    choice("Remove", Command::Delete, [Key::Delete, Key::Backspace, pad(PadButton::X)])
}

/// The first meaning that the choices give a key.
pub(super) fn meaning(choices: &[Choice], key: Key) -> Option<Command> {
    let key = if let Key::Pad(_, button) = key { pad(button.in_menus()) } else { key };
    choices.iter().flat_map(|choice| &choice.keys).find(|bound| bound.0 == key).map(|bound| bound.1)
}

/// Whether any key gives this command.
pub(super) fn offers(choices: &[Choice], command: Command) -> bool {
    choices.iter().flat_map(|choice| &choice.keys).any(|bound| bound.1 == command)
}

/// The command of the choice with this label, unless the choice is between two.
pub(super) fn labelled(choices: &[Choice], label: &str) -> Option<Command> {
    let keys = &choices.iter().find(|choice| choice.label == label)?.keys;
    let command = keys.first()?.1;
    keys.iter().all(|bound| bound.1 == command).then_some(command)
}

/// Gives a key to each command that the player's bindings have left with none: a letter of its label
/// if one is free. So no screen ever loses a command.
pub(super) fn give_spare_keys(choices: &mut [Choice], is_bound: impl Fn(Key) -> bool) {
    for index in 0..choices.len() {
        for command in choices[index].needed.clone() {
            let works = |&(key, _): &(Key, Command)| {
                !matches!(key, Key::Pad(..)) && meaning(choices, key) == Some(command)
            };
            if choices[index].keys.iter().any(works) {
                continue;
            }
            let letters = choices[index].label.chars().filter(char::is_ascii_alphabetic);
            let candidates = letters.chain('a'..='z').chain('0'..='9').map(Key::of_character);
            let mut unused = candidates.filter(|&key| meaning(choices, key).is_none());
            let spare = unused.clone().find(|&key| !is_bound(key)).or_else(|| unused.next());
            choices[index].keys.extend(spare.map(|key| (key, command)));
        }
    }
}

/// Each label with its keys on the keyboard, or on a pad. A key that an earlier choice has is left out.
pub(super) fn shown_keys(choices: &[Choice], for_pad: bool) -> Vec<(&'static str, Vec<Key>)> {
    let is_shown = |&&(key, command): &&(Key, Command)| {
        matches!(key, Key::Pad(..)) == for_pad && meaning(choices, key) == Some(command)
    };
    let keys = |choice: &Choice| choice.keys.iter().filter(is_shown).map(|bound| bound.0).collect();
    choices.iter().map(|choice| (choice.label, keys(choice))).collect()
}

/// An index moved within a list, wrapping at its ends.
pub(super) fn cycle(index: usize, by: isize, length: usize) -> usize {
    (index as isize + by).rem_euclid(length.max(1) as isize) as usize
}

/// Puts the cursor of a list on a row of its panel, whose first row is a header. Returns whether the
/// list has such a row.
pub(super) fn select_under_header(cursor: &mut usize, row: usize, length: usize) -> bool {
    (1..=length).contains(&row).then(|| *cursor = row - 1).is_some()
}

/// The item `by` places from `item`.
pub(super) fn neighbour<T: Clone + PartialEq>(items: &[T], item: T, by: isize) -> T {
    items[cycle(items.iter().position(|other| *other == item).unwrap_or(0), by, items.len())]
        .clone()
}
