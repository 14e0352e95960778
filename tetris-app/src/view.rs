//! What a frontend draws. All of its text is safe to show as it is.

use tetris_core::{Game, Piece};

/// One frame: boards, perhaps under a panel, or else a panel alone.
#[derive(Debug, Default)]
pub struct View<'a> {
    /// None in the menus, and two in a match.
    pub boards: Vec<BoardView<'a>>,
    pub panel: Option<Panel>,
    /// The keys that work now.
    pub hints: Vec<Hint>,
    /// A line that stands under the hints.
    pub footnote: Option<String>,
    pub notice: Option<Notice>,
    /// How much of a replay has been shown, from 0 to 1.
    pub progress: Option<f32>,
}

#[derive(Debug)]
pub struct BoardView<'a> {
    pub game: &'a Game,
    /// Whose board it is, or which game.
    pub caption: String,
    /// Score, lines and so on.
    pub figures: Vec<(&'static str, String)>,
    /// The figures that only some modes and rules have, such as the rows left to clear. They stand
    /// under the previews.
    pub status: Vec<(&'static str, String)>,
    /// What the latest clear was, such as "T-spin double" and "Back-to-back".
    pub callout: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Panel {
    pub title: String,
    /// Whether this is the title screen, whose title is the logo.
    pub is_title_screen: bool,
    pub subtitle: String,
    /// Columns of text. With two, the second is a value, and stands at the right.
    pub rows: Vec<Vec<String>>,
    /// Whether the first row names the columns.
    pub has_header: bool,
    pub selected: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub keys: String,
    pub label: String,
}

/// A passing message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

impl BoardView<'_> {
    /// How many rows above the well a new piece can reach, by the time a player first sees it.
    pub fn entry_rows(&self) -> i32 {
        let rules = self.game.rules();
        let top = |piece| {
            let cells = rules.states(piece)[0];
            i32::from(rules.entries(piece)[0].1) + cells.bottom() + cells.height()
        };
        let highest = Piece::ALL.map(top).into_iter().max().unwrap_or(0).min(rules.height());
        (highest - i32::from(rules.entry_drop()) - rules.visible_height()).max(0)
    }
}

impl Panel {
    pub(crate) fn new(title: &str, subtitle: impl Into<String>) -> Self {
        Self { title: title.into(), subtitle: subtitle.into(), ..Self::default() }
    }

    /// The rows to draw, with their indices, where only `room` fit: the header, and a page that holds
    /// the selected one.
    pub fn visible_rows(&self, room: usize) -> impl Iterator<Item = (usize, &[String])> {
        let header = usize::from(self.has_header);
        let page = room.saturating_sub(header).max(1);
        let centred = self.selected.unwrap_or(0).saturating_sub(page / 2);
        let first = centred.min(self.rows.len().saturating_sub(page)).max(header);
        let shown = move |&(index, _): &(usize, _)| {
            index < header || (first..first + page).contains(&index)
        };
        self.rows.iter().map(Vec::as_slice).enumerate().filter(shown)
    }
}

pub(crate) fn row(label: &str, value: impl ToString) -> Vec<String> {
    vec![label.into(), value.to_string()]
}
