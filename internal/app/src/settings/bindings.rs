//! Which keys do what.

use tetris_core::{Action, Player};

use crate::keys::Key;

/// Something that a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// An action of someone playing alone or against a bot.
    Solo(Action),
    /// An action of one of two people on a keyboard.
    Shared(Player, Action),
    /// Takes back a piece or an edit, in zen.
    Undo,
    Redo,
    /// Opens the editor, in zen.
    Edit,
    /// Shows where the piece should go, in zen.
    Hint,
    Pause,
    Restart,
    Quit,
    Mute,
    /// An action in play, on any gamepad. The menus' buttons are fixed, so no binding can lose them.
    Pad(Action),
    PadUndo,
    PadRedo,
    PadEdit,
    PadHint,
}

/// Each action, its name in the file, and its name on the screen.
const ACTIONS: [(Action, &str, &str); 8] = [
    (Action::Left, "left", "Move left"),
    (Action::Right, "right", "Move right"),
    (Action::SoftDrop, "soft_drop", "Soft drop"),
    (Action::HardDrop, "hard_drop", "Hard drop"),
    (Action::RotateCw, "rotate_cw", "Turn right"),
    (Action::RotateCcw, "rotate_ccw", "Turn left"),
    (Action::Rotate180, "rotate_180", "Half turn"),
    (Action::Hold, "hold", "Hold"),
];

impl Control {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let actions = ACTIONS.map(|(action, ..)| action);
        let shared = Player::BOTH
            .into_iter()
            .flat_map(move |player| actions.map(|action| Self::Shared(player, action)));
        actions
            .map(Self::Solo)
            .into_iter()
            .chain([Self::Undo, Self::Redo, Self::Hint, Self::Edit])
            .chain([Self::Pause, Self::Restart, Self::Quit, Self::Mute])
            .chain(shared)
            .chain(actions.map(Self::Pad))
            .chain([Self::PadUndo, Self::PadRedo, Self::PadHint, Self::PadEdit])
    }

    pub(crate) fn is_on_pad(self) -> bool {
        matches!(self, Self::Pad(_) | Self::PadUndo | Self::PadRedo | Self::PadHint | Self::PadEdit)
    }

    pub(super) fn is_for_zen(self) -> bool {
        matches!(self.names().0, "undo" | "redo" | "hint" | "edit")
    }

    /// What is bound to it: "key" or "button".
    pub(crate) fn noun(self) -> &'static str {
        if self.is_on_pad() { "button" } else { "key" }
    }

    /// The key or button that has this name in its list.
    pub(crate) fn key_named(self, name: &str) -> Result<Key, String> {
        if self.is_on_pad() { name.parse().map(|button| Key::Pad(0, button)) } else { name.parse() }
    }

    /// Its table and key in the file.
    pub(crate) fn path(self) -> [&'static str; 2] {
        match self {
            Self::Shared(player, _) => {
                [["player_one", "player_two"][player.index()], self.names().0]
            }
            _ if self.is_on_pad() => ["pad", self.names().0],
            _ => ["keys", self.names().0],
        }
    }

    pub(crate) fn label(self) -> String {
        match self {
            Self::Shared(player, _) => {
                format!("Player {}: {}", player.index() + 1, self.names().1.to_lowercase())
            }
            _ if self.is_on_pad() => format!("Pad: {}", self.names().1.to_lowercase()),
            _ => self.names().1.into(),
        }
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Solo(action) | Self::Shared(_, action) | Self::Pad(action) => ACTIONS
                .iter()
                .find(|named| named.0 == action)
                .map_or(("", ""), |&(_, name, label)| (name, label)),
            Self::Undo | Self::PadUndo => ("undo", "Undo (zen)"),
            Self::Hint | Self::PadHint => ("hint", "Hint (zen)"),
            Self::Redo | Self::PadRedo => ("redo", "Redo (zen)"),
            Self::Edit | Self::PadEdit => ("edit", "Edit (zen)"),
            Self::Pause => ("pause", "Pause"),
            Self::Restart => ("restart", "Restart"),
            Self::Quit => ("quit", "Quit"),
            Self::Mute => ("mute", "Mute"),
        }
    }

    /// Whether one key cannot serve both.
    pub(super) fn clashes_with(self, other: Self) -> bool {
        let apart = |a, b: Self| {
            matches!(a, Self::Shared(..))
                && (matches!(b, Self::Solo(_) | Self::Restart) || b.is_for_zen())
        };
        self != other && !apart(self, other) && !apart(other, self)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bindings(pub(super) Vec<(Control, Key)>);

impl Bindings {
    pub fn keys(&self, control: Control) -> impl Iterator<Item = Key> + '_ {
        self.0.iter().filter(move |bound| bound.0 == control).map(|bound| bound.1)
    }

    /// Whether anything is bound to a key.
    pub fn uses(&self, key: Key) -> bool {
        self.controls(key).next().is_some()
    }

    pub(crate) fn controls(&self, key: Key) -> impl Iterator<Item = Control> + '_ {
        self.0.iter().filter(move |bound| bound.1 == key).map(|bound| bound.0)
    }

    /// What already uses a key that `control` wants.
    pub(crate) fn clash(&self, control: Control, key: Key) -> Option<Control> {
        self.controls(key).find(|&other| other.clashes_with(control))
    }

    /// These bindings with `key` in place of the control's key number `slot`, or added if it has no
    /// such key. A control that had `key` gets the replaced key in exchange, if that is free for it.
    pub(crate) fn rebound(&self, control: Control, slot: usize, key: Key) -> Self {
        let mut new = self.clone();
        let replaced = self.index(control, slot).map(|index| {
            new.0[index].1 = key;
            self.0[index].1
        });
        if replaced.is_none() {
            new.0.push((control, key));
        }
        while let Some(index) =
            new.0.iter().position(|&(other, had)| had == key && other.clashes_with(control))
        {
            let other = new.0[index].0;
            let is_free = |&old: &Key| {
                !new.controls(old).any(|user| user == other || user.clashes_with(other))
            };
            match replaced.filter(is_free) {
                Some(old) => new.0[index].1 = old,
                None => _ = new.0.remove(index),
            }
        }
        new
    }

    /// These bindings without the control's key number `slot`.
    pub(crate) fn without(&self, control: Control, slot: usize) -> Self {
        let mut new = self.clone();
        if let Some(index) = self.index(control, slot) {
            new.0.remove(index);
        }
        new
    }

    /// The controls whose keys differ in `other`.
    pub(crate) fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Control> + 'a {
        Control::all().filter(|&control| !self.keys(control).eq(other.keys(control)))
    }

    fn index(&self, control: Control, slot: usize) -> Option<usize> {
        (0..self.0.len()).filter(|&index| self.0[index].0 == control).nth(slot)
    }
}
