//! A piece in play, and how it enters, shifts, turns and spins.

use core::fmt;

use crate::action::Turn;
use crate::board::Board;
use crate::cells::Cells;
use crate::piece::Piece;
use crate::rules::kicks::Kicks;
use crate::rules::randomizer::Dealt;
use crate::rules::shapes::{in_reading_order, t_centre};
use crate::rules::{BlockOut, Rules, SRS_PIECES};
use crate::spin::Spin;

/// A piece at a place on the board, in one of its *states*: the ways that it can face.
///
/// ```
/// use tetris_core::{Action, Piece, Rules, Setup};
///
/// let mut game = Setup::new(Rules::guideline(), 1).queue(&[Piece::I]).start()?;
/// game.input(Action::RotateCw, |_event| {});
/// let active = game.active().unwrap();
/// assert_eq!((active.piece(), active.state(), active.cells().height()), (Piece::I, 1, 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[doc(alias("falling piece", "current piece"))]
pub struct ActivePiece {
    mask: u64,
    /// The low half is the place and size of the cells' box, and the high half is the piece and state as a
    /// [`Dealt`]. Packed so, a whole `ActivePiece` is passed in two registers.
    word: u64,
}

impl fmt::Debug for ActivePiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in state {} at {:?}", self.piece(), self.state(), self.cells())
    }
}

/// The last successful movement, from the worst for a spin to the best. Checksums use the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum LastMove {
    Other = 0,
    Turn = 1,
    /// A turn that took the last of its kicks.
    LastKick = 2,
}

impl LastMove {
    /// A turn from the state `from` that has found room on this attempt. Attempt 0 is the turn in place.
    #[inline]
    pub(crate) fn of_turn(
        rules: &Rules,
        turn: Turn,
        from: u8,
        kicks: Kicks,
        attempt: usize,
    ) -> Self {
        let is_last_kick = attempt > 0 && attempt == kicks.len();
        if is_last_kick && rules.rewards_last_kick(turn, from) {
            Self::LastKick
        } else {
            Self::Turn
        }
    }
}

/// A turn that succeeded.
#[derive(Clone, Copy)]
pub(crate) struct Turned {
    pub(crate) piece: ActivePiece,
    pub(crate) kick: (i8, i8),
    pub(crate) last_move: LastMove,
}

/// An `Option<ActivePiece>` in two words, which keeps a position small. No piece has an empty mask.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct MaybePiece(ActivePiece);

impl MaybePiece {
    pub(crate) const NONE: Self = Self(ActivePiece { mask: 0, word: 0 });

    #[inline]
    pub(crate) fn get(self) -> Option<ActivePiece> {
        (self.0.mask != 0).then_some(self.0)
    }
}

impl From<Option<ActivePiece>> for MaybePiece {
    #[inline]
    fn from(piece: Option<ActivePiece>) -> Self {
        piece.map_or(Self::NONE, Self)
    }
}

impl fmt::Debug for MaybePiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl ActivePiece {
    /// Stands in where there is no piece.
    pub(crate) const BLANK: Self = Self::new(Piece::I, 0, SRS_PIECES[0].state(0).at(0, 0));

    #[inline]
    pub(crate) const fn new(piece: Piece, state: u8, cells: Cells) -> Self {
        Self::of(Dealt::new(piece, state), cells)
    }

    #[inline]
    pub(super) const fn of(dealt: Dealt, cells: Cells) -> Self {
        Self { mask: cells.mask, word: (dealt.0 as u64) << 32 | cells.frame as u64 }
    }

    /// Which piece it is.
    #[inline]
    pub const fn piece(self) -> Piece {
        Dealt((self.word >> 32) as u8).piece()
    }

    /// Which way it faces, as an index in [`Rules::states`]. Each clockwise turn goes to the next.
    #[inline]
    #[doc(alias("rotation", "orientation"))]
    pub const fn state(self) -> usize {
        self.facing() as usize
    }

    /// The cells that it covers.
    #[inline]
    pub const fn cells(self) -> Cells {
        Cells { mask: self.mask, frame: self.word as u32 }
    }

    /// [`ActivePiece::state`], as the rules' tables take it.
    #[inline]
    pub(crate) const fn facing(self) -> u8 {
        Dealt((self.word >> 32) as u8).state()
    }

    /// Its piece, state and place, as one number.
    #[inline]
    pub(super) fn word(self) -> u64 {
        self.word
    }

    /// The piece at its entry, whatever the board holds.
    #[inline]
    pub(crate) fn at_entry(rules: &Rules, dealt: Dealt) -> Self {
        Self::of(dealt, dealt.shapes(rules).entry(dealt.state()))
    }

    /// The rule for entry: the piece once it has entered, or `None` if it is blocked out. `combo` counts the
    /// latest locks that cleared rows.
    #[inline(always)]
    pub(crate) fn enter(
        rules: &Rules,
        board: &Board,
        dealt: Dealt,
        initial_turn: Option<Turn>,
        combo: u32,
    ) -> Option<Self> {
        let plain = Self::at_entry(rules, dealt);
        // An initial turn (IRS) takes no kick.
        let turned = initial_turn.map(|turn| plain.pivoted(rules, turn));
        let piece = turned.filter(|turned| board.fits(turned.cells())).unwrap_or(plain);
        if board.out_of_bounds(piece.cells()) {
            return None;
        }
        if board.coincides(piece.cells()) {
            if rules.clutch() && combo > 0 {
                return piece.lifted_clear(board);
            }
            if rules.block_out() == BlockOut::Entry {
                return None;
            }
        }
        Some(piece.lowered((rules.entry_drop() && !board.supports(piece.cells())).into()))
    }

    /// The piece at the lowest place above this one where it fits.
    #[cold]
    pub(crate) fn lifted_clear(self, board: &Board) -> Option<Self> {
        (1..board.height as i8).find_map(|lift| self.shifted(board, 0, lift))
    }

    #[inline]
    pub(crate) fn moved(self, x: i8, y: i8) -> Self {
        Self { word: self.word & !0xffff_ffff | u64::from(self.cells().moved(x, y).frame), ..self }
    }

    /// [`ActivePiece::moved`] sideways, to a place that is in bounds. No byte of the word can then
    /// carry into the next, so it is one addition.
    #[inline]
    pub(crate) fn slid(self, columns: i8) -> Self {
        Self { word: self.word.wrapping_add_signed(columns.into()), ..self }
    }

    /// [`ActivePiece::moved`] down, to a place that is in bounds.
    #[inline]
    pub(crate) fn lowered(self, rows: u8) -> Self {
        Self { word: self.word - (u64::from(rows) << 8), ..self }
    }

    /// Moves it up by a multiple of four rows, and then to one of the 64 places of four rows, which are
    /// counted along the rows. It must start in column 0.
    #[inline]
    pub(super) fn at_place(self, rows: u32, place: u32) -> Self {
        // Place 0b11_0101 is column 5, in the word's lowest byte, and three rows up, in the next.
        Self { word: self.word + u64::from((place | place << 4) & 0x030f | rows << 8), ..self }
    }

    #[inline]
    pub(crate) fn shifted(self, board: &Board, x: i8, y: i8) -> Option<Self> {
        Some(self.moved(x, y)).filter(|moved| board.fits(moved.cells()))
    }

    /// The piece once it has fallen all the way.
    #[inline]
    pub(crate) fn dropped(self, board: &Board) -> Self {
        self.lowered(board.drop_distance(self.cells()))
    }

    /// The rule for turning one piece: it takes the first of (0, 0) and its kicks that fits.
    /// `movegen/turning.rs` is the same rule for a whole set of places.
    #[inline(always)]
    pub(crate) fn turned(self, rules: &Rules, board: &Board, turn: Turn) -> Option<Turned> {
        if !rules.allows_turn(turn) {
            return None;
        }
        let piece = self.pivoted(rules, turn);
        let (kick, last_move) = match board.fits(piece.cells()) {
            true => ((0, 0), LastMove::Turn),
            false if rules.shapes(self.piece()).kicks(turn, self.facing()).len() == 0 => {
                return None;
            }
            false => self.first_kick(rules, board, turn, piece)?,
        };
        Some(Turned { piece: piece.moved(kick.0, kick.1), kick, last_move })
    }

    /// The piece turned about its origin, whatever the board holds.
    #[inline]
    pub(crate) fn pivoted(self, rules: &Rules, turn: Turn) -> Self {
        let (dealt, from) = (Dealt((self.word >> 32) as u8), self.facing());
        let shapes = dealt.shapes(rules);
        let to = turn.next_state(from, shapes.states.len());
        Self::of(dealt.in_state(to), self.cells().pivoted(shapes.state(from), shapes.state(to)))
    }

    /// The point about which the piece turns.
    #[inline]
    pub(crate) fn origin(self, rules: &Rules) -> (i8, i8) {
        let shape = rules.shapes(self.piece()).state(self.facing());
        (self.cells().x() - shape.x(), self.cells().y() - shape.y())
    }

    /// What kind of spin it would be to lock here, after `last_move`.
    #[inline]
    pub(crate) fn spin(self, rules: &Rules, board: &Board, last_move: LastMove) -> Spin {
        if last_move == LastMove::Other || !rules.may_spin(self.piece()) {
            return Spin::None;
        }
        self.spin_after_turn(rules, board, last_move)
    }

    pub(super) fn spin_after_turn(self, rules: &Rules, board: &Board, last_move: LastMove) -> Spin {
        let by_corners = if self.piece() == Piece::T && rules.t_spins() {
            three_corners(board, self.cells())
        } else {
            Spin::None
        };
        match by_corners {
            Spin::Mini if last_move == LastMove::LastKick => Spin::Full,
            Spin::None if rules.all_spins() && self.is_stuck(board) => Spin::Mini,
            spin => spin,
        }
    }

    #[inline]
    fn is_stuck(self, board: &Board) -> bool {
        [(0, 1), (-1, 0), (1, 0), (0, -1)]
            .into_iter()
            .all(|(x, y)| self.shifted(board, x, y).is_none())
    }

    /// The first kick that makes room for `turned`, which is this piece turned in its place.
    fn first_kick(
        self,
        rules: &Rules,
        board: &Board,
        turn: Turn,
        turned: Self,
    ) -> Option<((i8, i8), LastMove)> {
        let shapes = rules.shapes(self.piece());
        if shapes.survey.guards_centre && turned.is_blocked_in_centre(rules, board) {
            return None;
        }
        let kicks = shapes.kicks(turn, self.facing());
        let (index, kick) =
            kicks.iter().enumerate().find(|&(_, (x, y))| board.fits(turned.cells().moved(x, y)))?;
        Some((kick, LastMove::of_turn(rules, turn, self.facing(), kicks, index + 1)))
    }

    /// The centre-column rule: whether the first blocked cell is in the origin's column.
    #[cold]
    fn is_blocked_in_centre(self, rules: &Rules, board: &Board) -> bool {
        let mut cells = in_reading_order(self.cells());
        let first = cells.find(|&(x, y)| !board.contains(x, y) || board.is_filled(x, y));
        first.is_some_and(|(x, _)| x == i32::from(self.origin(rules).0))
    }
}

/// The three-corner rule. A spin needs three of the four cells diagonal to the centre of the T to
/// be filled or off the board. It is full if those include both cells on the side to which the T
/// points, and otherwise a mini.
fn three_corners(board: &Board, cells: Cells) -> Spin {
    let Some(((x, y), (point_x, point_y))) = t_centre(cells) else { return Spin::None };
    let (x, y) = (cells.left() + x, cells.bottom() + y);
    // Each row's two corners are bits 0 and 2. Bit 0 of `walled` is the left wall.
    let corners_in = |y: i32| {
        let walled = board.row(y) << 1 | !(u32::from(board.full_row()) << 1);
        if (0..board.height()).contains(&y) { walled.wrapping_shr(x as u32) & 0b101 } else { 0b101 }
    };
    let solid = corners_in(y - 1) | corners_in(y + 1) << 1;
    let front = match (point_x, point_y) {
        (0, 1) => 0b1010,
        (0, _) => 0b0101,
        (1, _) => 0b1100,
        _ => 0b0011,
    };
    match (solid & front, solid & !front) {
        (ahead, 1..) if ahead == front => Spin::Full,
        (1.., behind) if behind | front == 0b1111 => Spin::Mini,
        _ => Spin::None,
    }
}
