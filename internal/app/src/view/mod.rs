//! What a frontend draws. All of its text is safe to show as it is, and none is to be parsed.

mod board;
mod panel;

use tetris_core::Tile;
use tetris_core::rules::Preset;

pub use board::{BoardView, Figure, Outline, Pen, Tone, Value, is_near_top, is_won};
pub(crate) use panel::row;
pub use panel::{Chart, Panel, PanelKind, Row, RowKind};

/// One frame: boards, perhaps under a panel, or else a panel alone.
#[derive(Debug, Default)]
pub struct View {
    /// None in the menus, and two in a match.
    pub boards: Vec<BoardView>,
    /// A bot's game, which is shown dimly behind or beside the title menu where there is room.
    pub demo: Option<BoardView>,
    /// The preset that the screen is about, for its theme. Custom rules have none.
    pub preset: Option<Preset>,
    pub panel: Option<Panel>,
    /// The second player's results, when `panel` has the first player's.
    pub second_panel: Option<Panel>,
    /// The seconds until play begins, rounded up.
    pub countdown: Option<u32>,
    /// The keys that work now.
    pub hints: Vec<Hint>,
    /// A line that stands under the hints.
    pub footnote: Option<String>,
    pub notice: Option<Notice>,
    /// How much of a replay has been shown, from 0 to 1.
    pub progress: Option<f32>,
    /// A fumen that a terminal shows alone with the hints, so that it can be selected.
    pub fumen: Option<String>,
    /// In a review, what each move lost. It is a graph along the bar of `progress`.
    pub losses: Option<Vec<Loss>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loss {
    /// Both are from 0 to 1.
    pub place: f32,
    pub height: f32,
    pub is_mistake: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The most wanted first. Keys that make sense only together, such as "← →", are one item.
    pub keys: Vec<String>,
    pub label: String,
    /// Whether [`Pointer::Hint`] carries it out.
    pub is_button: bool,
}

/// What a mouse did. Rows and hints are counted as in the latest [`View`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// It moved onto a row of the panel.
    Over(usize),
    /// A click on a row, which opens it or gives it its next value.
    Row(usize),
    /// A click on the left arrow of a [`RowKind::Stepper`].
    Less(usize),
    /// A click on the subtitle's left arrow, as -1, or on its right one, as 1.
    Subtitle(isize),
    Hint(usize),
    /// The wheel turned by this many rows down.
    Wheel(isize),
    /// A click on the bar of [`View::progress`], this many thousandths along it.
    Seek(u16),
    /// The right button.
    Back,
    /// In the editor, the left or the right button went down on a cell, or was dragged onto one.
    Cell(i32, i32),
    Erase(i32, i32),
    Drag(i32, i32),
    /// A click on one of [`Pen::palette`].
    Colour(Option<Tile>),
}

/// A passing message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

impl View {
    pub(crate) fn of_panel(panel: Panel) -> Self {
        Self { panel: Some(panel), ..Self::default() }
    }

    /// The graph of [`View::losses`] in so many columns, each with its greatest loss.
    pub fn loss_columns(&self, columns: usize) -> Vec<Option<Loss>> {
        let mut greatest = vec![None; columns];
        for &loss in self.losses.iter().flatten() {
            let column = ((loss.place * columns as f32) as usize).min(columns.saturating_sub(1));
            if let Some(slot) = greatest.get_mut(column)
                && slot.is_none_or(|other: Loss| other.height < loss.height)
            {
                *slot = Some(loss);
            }
        }
        greatest
    }

    /// Whether the panels are results, which stand in the wells.
    pub fn has_results(&self) -> bool {
        let kind = self.panel.as_ref().map(|panel| panel.kind);
        matches!(kind, Some(PanelKind::Results | PanelKind::Lost))
    }
}

impl Hint {
    pub fn keys_text(&self) -> String {
        self.keys.join(" ")
    }
}
