//! What a frontend draws. All of its text is safe to show as it is.

use tetris_core::{Action, ActivePiece, Game, GameOver, Piece};

/// One frame: boards, perhaps under a panel, or else a panel alone.
#[derive(Debug, Default)]
pub struct View<'a> {
    /// None in the menus, and two in a match.
    pub boards: Vec<BoardView<'a>>,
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
}

#[derive(Clone, Debug)]
pub struct BoardView<'a> {
    pub game: &'a Game,
    /// Whose board it is, or which game.
    pub caption: String,
    /// Score, lines and so on.
    pub figures: Vec<(&'static str, String)>,
    /// The figures that only some modes and rules have, such as the rows left to clear. They stand
    /// under the previews.
    pub status: Vec<(&'static str, String)>,
    /// Figures to improve on, such as "PPS" and "Best", with the most wanted first. There are at most
    /// six, and no label is longer than 11 characters. A "Pace" has a sign: in seconds, which end in
    /// `s`, minus is ahead of the best, and in points plus is.
    pub live: Vec<(&'static str, String)>,
    /// How many of each piece have locked, in the order of [`Piece::ALL`], under rules that show it.
    pub piece_counts: Option<[u64; 7]>,
    /// What the latest clear was, such as "T-spin double" and "Back-to-back", or else a hint's words.
    pub callout: Vec<String>,
    /// Where a hint says to put the next piece, and then the rest of a perfect clear.
    pub advice: Vec<Outline>,
    pub shows_ghost: bool,
    /// Whether to leave out the stack, the piece in play, hold and the previews: a race is paused.
    pub is_hidden: bool,
}

/// A piece that is yet to be placed. Rows that will have been cleared by then may split it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outline {
    pub piece: Piece,
    pub cells: [(i32, i32); 4],
}

#[derive(Clone, Debug, Default)]
pub struct Panel {
    pub kind: PanelKind,
    pub title: String,
    pub subtitle: String,
    /// Words to celebrate, such as "New best".
    pub badge: Option<String>,
    /// Columns of text. With two, the second is a value, and stands at the right. A value that Left
    /// and Right change is written `‹ so ›`.
    pub rows: Vec<Vec<String>>,
    /// Whether the first row names the columns.
    pub has_header: bool,
    /// The rows that are the headings of sections. They cannot be selected.
    pub headings: Vec<usize>,
    pub selected: Option<usize>,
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub keys: String,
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
    /// A click on the `‹` of a row's value.
    Less(usize),
    /// A click on the subtitle's `‹`, as -1, or on its `›`, as 1.
    Subtitle(isize),
    Hint(usize),
    /// The wheel turned by this many rows down.
    Wheel(isize),
    /// The right button.
    Back,
}

/// A passing message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

impl<'a> BoardView<'a> {
    /// A board with nothing written beside it.
    pub fn new(game: &'a Game) -> Self {
        Self {
            game,
            caption: String::new(),
            figures: Vec::new(),
            status: Vec::new(),
            live: Vec::new(),
            piece_counts: None,
            callout: Vec::new(),
            advice: Vec::new(),
            shows_ghost: true,
            is_hidden: false,
        }
    }

    /// The pieces to show as next, soonest first.
    pub fn previews(&self) -> Vec<ActivePiece> {
        let game = self.game;
        let is_undealt = game.pieces() == 0 && !game.has_supplied_queue();
        let Some(wait) = game.ticks_until_entry().filter(|_| is_undealt) else {
            return game.next_pieces().collect();
        };
        // A game deals nothing until its first piece enters, so a copy is run as far as that.
        // A button that stayed down could turn or hold the piece.
        let mut ahead = game.clone();
        Action::ALL.iter().for_each(|&action| ahead.release(action, |_| {}));
        ahead.advance(wait, |_| {});
        let Some(first) = ahead.active() else { return game.next_pieces().collect() };
        [first].into_iter().chain(ahead.next_pieces()).take(game.rules().previews()).collect()
    }

    /// Whether the stack, with the garbage that waits, is within the top fifth of the well.
    pub fn is_near_top(&self) -> bool {
        let (game, rows) = (self.game, self.game.rules().visible_height());
        let height = game.board().stack_height() + game.waiting_garbage() as i32;
        game.check_game_over().is_none() && !self.is_hidden && height >= rows - rows / 5
    }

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

/// Whether a game has ended well: at its goal, or with its given pieces used up in a perfect clear.
pub fn is_won(game: &Game) -> bool {
    match game.check_game_over() {
        Some(GameOver::GoalReached | GameOver::TimeUp | GameOver::LastLevel) => true,
        Some(GameOver::QueueEmpty) => game.pieces() > 0 && game.board().stack_height() == 0,
        _ => false,
    }
}

pub(crate) fn row(label: &str, value: impl ToString) -> Vec<String> {
    vec![label.into(), value.to_string()]
}
