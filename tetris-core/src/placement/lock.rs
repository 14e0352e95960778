//! The one lock-and-score function, which the timed game and searches share.

use core::fmt;

use super::active::ActivePiece;
use crate::board::{Board, Rows};
use crate::cells::Cells;
use crate::piece::{Piece, Spin};
use crate::rules::Rules;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum GameOver {
    /// A piece overlapped the stack.
    BlockOut,
    /// A piece locked wholly above the visible rows.
    LockOut,
    /// The stack reached the top row, or the cell that the rules name.
    TopOut,
    /// Garbage pushed a cell past the top row.
    GarbageOut,
    /// A piece was needed, and the supplied queue had none left.
    QueueEmpty,
    /// A sprint's rows were cleared.
    GoalReached,
    /// An ultra's time ran out.
    TimeUp,
    /// A thousand pieces in a row locked with no input, under rules that could go on for ever.
    Unattended,
}

impl fmt::Display for GameOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BlockOut => "no room for the piece",
            Self::LockOut => "locked above the top",
            Self::TopOut => "the stack reached the top",
            Self::GarbageOut => "pushed out by garbage",
            Self::QueueEmpty => "no pieces left",
            Self::GoalReached => "goal reached",
            Self::TimeUp => "time is up",
            Self::Unattended => "left unattended",
        })
    }
}

/// What locking a piece did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lock {
    piece: ActivePiece,
    rows: Rows,
    points: u64,
    attack: u32,
    combo: u32,
    lines: u8,
    spin: Spin,
    back_to_back: bool,
    perfect_clear: bool,
    pub(crate) game_over: Option<GameOver>,
}

impl Lock {
    /// Which piece locked.
    #[inline]
    pub fn piece(&self) -> Piece {
        self.piece.piece()
    }

    /// Its index in [`Rules::states`].
    #[inline]
    pub fn state(&self) -> usize {
        self.piece.state()
    }

    /// Its cells, before rows were destroyed.
    #[inline]
    pub fn cells(&self) -> Cells {
        self.piece.cells()
    }

    /// Where the destroyed rows were.
    #[inline]
    pub fn rows(&self) -> Rows {
        self.rows
    }

    /// How many rows were destroyed.
    #[inline]
    pub fn lines(&self) -> u32 {
        self.lines.into()
    }

    /// What kind of T-spin it was.
    #[inline]
    pub fn spin(&self) -> Spin {
        self.spin
    }

    /// Whether this was a difficult clear after another, under rules that reward it.
    #[inline]
    pub fn back_to_back(&self) -> bool {
        self.back_to_back
    }

    /// How many clears in a row came before this one, under rules that reward them; otherwise 0.
    #[inline]
    pub fn combo(&self) -> u32 {
        self.combo
    }

    /// Whether it left the board empty.
    #[inline]
    pub fn perfect_clear(&self) -> bool {
        self.perfect_clear
    }

    /// The points that it earned, drops aside.
    #[inline]
    pub fn points(&self) -> u64 {
        self.points
    }

    /// Its attack, before any of it cancels waiting garbage.
    #[inline]
    pub fn attack(&self) -> u32 {
        self.attack
    }
}

/// The running totals, and what a clear inherits from those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tally {
    pub(crate) score: u64,
    pub(crate) lines: u32,
    pub(crate) level: u32,
    /// How many of the latest locks cleared rows.
    pub(crate) streak: u32,
    pub(crate) start_level: u8,
    /// Whether the latest clear was difficult.
    pub(crate) difficult: bool,
}

impl Tally {
    #[inline]
    pub(crate) fn new(start_level: u8) -> Self {
        let level = start_level.into();
        Self { score: 0, lines: 0, level, streak: 0, start_level, difficult: false }
    }

    #[inline]
    pub(crate) fn add_points(&mut self, points: u64) {
        self.score = self.score.saturating_add(points);
    }
}

/// Joins a piece that fits to the board, destroys full rows, scores, and judges the top.
#[inline(always)]
pub(crate) fn lock(
    rules: &Rules,
    board: &mut Board,
    tally: &mut Tally,
    piece: ActivePiece,
    spin: Spin,
) -> Lock {
    let mut lock = Lock { spin, ..Lock::nothing(piece) };
    let completes_a_row = board.join(piece.cells());
    if board.top >= rules.visible_height {
        lock.game_over = judge_top(rules, board, piece.cells().y());
    }
    // A completed row may have vanished again.
    let rows = if completes_a_row { board.destroy_lines() } else { Rows(0) };
    if rows.is_empty() {
        let (points, attack) = rules.clear_value(0, spin);
        if points > 0 {
            lock.points = points * rules.level_multiplier(tally.level, tally.level);
            tally.add_points(lock.points);
        }
        lock.attack = attack;
        tally.streak = 0;
    } else {
        lock = score_clear(rules, tally, Lock { rows, perfect_clear: board.top == 0, ..lock });
        tally.add_points(lock.points);
    }
    if rules.top_out_cell.is_some_and(|(x, y)| board.is_filled(x.into(), y.into())) {
        lock.game_over = lock.game_over.or(Some(GameOver::TopOut));
    }
    lock
}

impl Lock {
    #[inline]
    pub(crate) fn nothing(piece: ActivePiece) -> Self {
        Self {
            piece,
            rows: Rows(0),
            points: 0,
            attack: 0,
            combo: 0,
            lines: 0,
            spin: Spin::None,
            back_to_back: false,
            perfect_clear: false,
            game_over: None,
        }
    }
}

fn judge_top(rules: &Rules, board: &mut Board, bottom: i8) -> Option<GameOver> {
    if rules.hidden_cells_vanish {
        board.cut_at(rules.visible_height);
    }
    if rules.lock_out && bottom as u8 >= rules.visible_height {
        return Some(GameOver::LockOut);
    }
    (rules.top_row_out && board.top >= rules.visible_height).then_some(GameOver::TopOut)
}

#[inline(always)]
fn score_clear(rules: &Rules, tally: &mut Tally, mut lock: Lock) -> Lock {
    let lines = lock.rows.len();
    let difficult = lines == 4 || lock.spin != Spin::None;
    lock.lines = lines as u8;
    lock.back_to_back = difficult && tally.difficult && rules.has_back_to_back();
    lock.combo = if rules.has_combos() { tally.streak } else { 0 };

    let (mut points, mut attack) = rules.clear_value(lines, lock.spin);
    if lock.back_to_back {
        points = points * u64::from(rules.back_to_back_percent) / 100;
        attack += u32::from(rules.back_to_back_attack);
    }
    points += u64::from(lock.combo) * u64::from(rules.combo_points);
    attack += u32::from(rules.combo_attack.get(lock.combo as usize));
    if lock.perfect_clear {
        points += rules.perfect_bonus(lines, lock.back_to_back);
        attack = if rules.perfect_attack > 0 { rules.perfect_attack.into() } else { attack };
    }

    let level_before = tally.level;
    tally.lines = tally.lines.saturating_add(lines as u32);
    tally.level = rules.level(tally.start_level, tally.lines);
    tally.streak = tally.streak.saturating_add(1);
    tally.difficult = difficult;
    lock.points = points.saturating_mul(rules.level_multiplier(level_before, tally.level));
    lock.attack = attack;
    lock
}
