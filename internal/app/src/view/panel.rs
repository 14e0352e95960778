//! A menu, a list, a question or a player's results.

use std::ops::Deref;

use super::Tone;

#[derive(Clone, Debug, Default)]
pub struct Panel {
    pub kind: PanelKind,
    pub title: String,
    pub subtitle: String,
    /// Whether Left and Right change the subtitle, which then stands between arrows.
    pub subtitle_is_stepper: bool,
    /// Words to celebrate, such as "New best".
    pub badge: Option<String>,
    pub rows: Vec<Row>,
    pub selected: Option<usize>,
    /// The row that a list which scrolls should start at, after a jump.
    pub top_row: Option<usize>,
    /// It stands under the rows.
    pub chart: Option<Chart>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PanelKind {
    #[default]
    Plain,
    /// The title screen, whose title is the logo.
    Title,
    /// A player's results, which stand in that player's well and cover nothing beside it. The title
    /// is what was won. The most wanted rows come first, and a selected row must always be shown.
    Results,
    /// The results of a player who lost. The title is "Game over".
    Lost,
}

/// Recent results, oldest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// Such as "Time of the last 12 games; lower is better".
    pub caption: String,
    /// Each result, from 0 at `bottom` to 1 at `top`. There are from 1 to 50.
    pub heights: Vec<f32>,
    /// Which of them is best.
    pub best: usize,
    /// The labels of the scale's ends.
    pub bottom: String,
    pub top: String,
}

/// Columns of text. With two, the second is a value, and stands at the right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub cells: Vec<String>,
    pub kind: RowKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    Plain,
    /// The names of the columns. Only the first row can be this.
    Header,
    /// The heading of a section. It cannot be selected.
    Heading,
    /// Left and Right change its value, which stands between arrows.
    Stepper,
    /// A result that the board's figure with this label shows too.
    Figure(&'static str),
    /// A result that is ahead of the best game's, or behind it.
    Split(Tone),
}

impl Row {
    pub fn new(cells: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { cells: cells.into_iter().map(Into::into).collect(), kind: RowKind::Plain }
    }

    pub fn of_kind(self, kind: RowKind) -> Self {
        Self { kind, ..self }
    }

    pub fn label(&self) -> &str {
        self.first().map_or("", String::as_str)
    }

    pub fn value(&self) -> &str {
        self.get(1).map_or("", String::as_str)
    }

    /// The value, for a frontend that has only text to show its arrows with.
    pub fn value_text(&self) -> String {
        with_arrows(self.value(), self.kind == RowKind::Stepper)
    }
}

impl Deref for Row {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.cells
    }
}

impl Panel {
    pub(crate) fn new(title: &str, subtitle: impl Into<String>) -> Self {
        Self { title: title.into(), subtitle: subtitle.into(), ..Self::default() }
    }

    /// Adds a header and the rows under it, among which `cursor` counts.
    pub(crate) fn with_table(
        self,
        header: Row,
        rows: impl Iterator<Item = Row>,
        cursor: usize,
    ) -> Self {
        let rows: Vec<_> = [header.of_kind(RowKind::Header)].into_iter().chain(rows).collect();
        Self { selected: Some(cursor + 1).filter(|&row| row < rows.len()), rows, ..self }
    }

    /// The index of the first row under any header.
    pub fn first_row(&self) -> usize {
        usize::from(self.rows.first().is_some_and(|row| row.kind == RowKind::Header))
    }

    /// The subtitle, for a frontend that has only text to show its arrows with.
    pub fn subtitle_text(&self) -> String {
        with_arrows(&self.subtitle, self.subtitle_is_stepper)
    }
}

fn with_arrows(text: &str, is_stepper: bool) -> String {
    if is_stepper { format!("‹ {text} ›") } else { text.into() }
}

pub(crate) fn row(label: &str, value: impl ToString) -> Row {
    Row::new([label.into(), value.to_string()])
}
