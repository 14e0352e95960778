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
    Pause,
    Restart,
    Quit,
    Mute,
}

/// Each action, its name in the file, and its name on the screen.
pub(crate) const ACTIONS: [(Action, &str, &str); 8] = [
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
            .chain([Self::Pause, Self::Restart, Self::Quit, Self::Mute])
            .chain(shared)
    }

    /// Its table and key in the file.
    pub(crate) fn path(self) -> [&'static str; 2] {
        match self {
            Self::Shared(player, _) => {
                [["player_one", "player_two"][player.index()], self.names().0]
            }
            _ => ["keys", self.names().0],
        }
    }

    pub(crate) fn label(self) -> String {
        match self {
            Self::Shared(player, _) => {
                format!("Player {}: {}", player.index() + 1, self.names().1.to_lowercase())
            }
            _ => self.names().1.into(),
        }
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Solo(action) | Self::Shared(_, action) => ACTIONS
                .iter()
                .find(|named| named.0 == action)
                .map_or(("", ""), |&(_, name, label)| (name, label)),
            Self::Pause => ("pause", "Pause"),
            Self::Restart => ("restart", "Restart"),
            Self::Quit => ("quit", "Quit"),
            Self::Mute => ("mute", "Mute"),
        }
    }

    /// Whether one key cannot serve both.
    pub(super) fn clashes_with(self, other: Self) -> bool {
        let apart = |a, b| matches!((a, b), (Self::Shared(..), Self::Solo(_) | Self::Restart));
        self != other && !apart(self, other) && !apart(other, self)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bindings(pub(super) Vec<(Control, Key)>);

impl Bindings {
    pub fn keys(&self, control: Control) -> impl Iterator<Item = Key> + '_ {
        self.0.iter().filter(move |bound| bound.0 == control).map(|bound| bound.1)
    }

    pub(crate) fn controls(&self, key: Key) -> impl Iterator<Item = Control> + '_ {
        self.0.iter().filter(move |bound| bound.1 == key).map(|bound| bound.0)
    }

    /// What already uses a key that `control` wants.
    pub(crate) fn clash(&self, control: Control, key: Key) -> Option<Control> {
        self.controls(key).find(|&other| other.clashes_with(control))
    }
}
