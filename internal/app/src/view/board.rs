//! One player's board, and the figures beside it.

use std::fmt;

use tetris_core::{Action, ActivePiece, Game, GameOver, Piece, Tile};

#[derive(Clone, Debug)]
pub struct BoardView {
    pub game: Game,
    /// Whose board it is, or which game.
    pub caption: String,
    /// Score, lines and so on.
    pub figures: Vec<Figure>,
    /// The figures that only some modes and rules have, such as the rows left to clear. They stand
    /// under the previews.
    pub status: Vec<(&'static str, String)>,
    /// Figures to improve on, such as "PPS" and "Best", with the most wanted first. There are at most
    /// six, and no label is longer than 11 characters.
    pub live: Vec<Figure>,
    /// How many of each piece have locked, in the order of [`Piece::ALL`], under rules that show it.
    pub piece_counts: Option<[u64; 7]>,
    /// What the latest clear was, such as "T-spin double" and "Back-to-back", or else a hint's words.
    pub callout: Vec<String>,
    /// Where a hint says to put the next piece, and then the rest of a perfect clear.
    pub advice: Vec<Outline>,
    pub shows_ghost: bool,
    /// Whether to leave out the stack, the piece in play, hold and the previews: a race is paused.
    pub is_hidden: bool,
    /// Present while the board is being edited.
    pub pen: Option<Pen>,
}

/// The editor's cursor, and what it paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pen {
    pub cursor: (i32, i32),
    /// With none, it erases.
    pub tile: Option<Tile>,
}

impl Pen {
    pub fn palette() -> [Option<Tile>; 9] {
        let [i, j, l, o, s, t, z] = Piece::ALL.map(|piece| Some(piece.into()));
        [Some(Tile::GARBAGE), i, j, l, o, s, t, z, None]
    }
}

/// A piece that is yet to be placed. Rows that will have been cleared by then may split it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outline {
    pub piece: Piece,
    pub cells: [(i32, i32); 4],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    pub label: &'static str,
    pub value: Value,
    pub tone: Tone,
    /// Where not all fit, those with the lowest numbers are shown.
    pub priority: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A frontend may shorten it to thousands or millions.
    Count(u64),
    Signed {
        is_negative: bool,
        amount: String,
    },
    Text(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// The personal best, and a pace that is better or worse than it.
    Best,
    Ahead,
    Behind,
}

impl Figure {
    pub fn new(label: &'static str, value: Value) -> Self {
        Self { label, value, tone: Tone::Plain, priority: 1 }
    }

    pub fn text(label: &'static str, text: impl Into<String>) -> Self {
        Self::new(label, Value::Text(text.into()))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::Signed { is_negative: true, amount } => write!(f, "-{amount}"),
            Self::Signed { amount, .. } => write!(f, "+{amount}"),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl BoardView {
    /// A board with nothing written beside it.
    pub fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            caption: String::new(),
            figures: Vec::new(),
            status: Vec::new(),
            live: Vec::new(),
            piece_counts: None,
            callout: Vec::new(),
            advice: Vec::new(),
            shows_ghost: true,
            is_hidden: false,
            pen: None,
        }
    }

    pub fn status_figures(&self) -> Vec<Figure> {
        self.status.iter().map(|(label, text)| Figure::text(label, text)).collect()
    }

    /// The pieces to show as next, soonest first.
    pub fn previews(&self) -> Vec<ActivePiece> {
        let game = &self.game;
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

    pub fn is_near_top(&self) -> bool {
        !self.is_hidden && is_near_top(&self.game)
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

/// Whether the stack, with the garbage that waits, is within the top fifth of the well.
pub fn is_near_top(game: &Game) -> bool {
    let (rows, height) = (
        game.rules().visible_height(),
        game.board().stack_height() + game.waiting_garbage() as i32,
    );
    game.check_game_over().is_none() && height >= rows - rows / 5
}

/// Whether a game has ended well: at its goal, or with its given pieces used up in a perfect clear.
pub fn is_won(game: &Game) -> bool {
    match game.check_game_over() {
        Some(GameOver::GoalReached | GameOver::TimeUp | GameOver::LastLevel) => true,
        Some(GameOver::QueueEmpty) => game.pieces() > 0 && game.board().stack_height() == 0,
        _ => false,
    }
}
