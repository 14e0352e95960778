//! The result of a lock.

use super::active::ActivePiece;
use super::game_over::GameOver;
use crate::cells::Cells;
use crate::piece::Piece;
use crate::rows::Rows;
use crate::rules::Rules;
use crate::spin::Spin;

/// What locking a piece did: the rows that it cleared, and the points and attack that it earned. It
/// comes from [`EventKind::Locked`](crate::EventKind::Locked) and
/// [`Position::play`](crate::Position::play).
///
/// ```
/// use tetris_core::{Piece, Rules, Setup};
///
/// let setup = Setup::new(Rules::guideline(), 1).stack("GGG....GGG".parse()?);
/// let game = setup.queue(&[Piece::I]).start()?;
/// let (rules, mut position) = (game.rules(), game.position());
/// let gap = position.placements(rules).iter().find(|p| p.cells() == game.ghost().unwrap());
/// let lock = position.play(rules, gap.unwrap());
/// assert_eq!((lock.lines(), lock.perfect_clear(), lock.points()), (1, true, 900));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lock {
    pub(super) piece: ActivePiece,
    pub(super) rows: Rows,
    pub(super) points: u64,
    pub(super) attack: u32,
    /// How many rows of `attack` are a surge, and how many are sent as a perfect clear's own batch.
    pub(super) surge: u16,
    pub(super) perfect_batch: u16,
    pub(super) combo: u32,
    pub(super) lines: u8,
    pub(super) spin: Spin,
    pub(super) back_to_back: bool,
    pub(super) perfect_clear: bool,
    pub(crate) game_over: Option<GameOver>,
}

impl Lock {
    #[inline]
    pub(super) fn nothing(piece: ActivePiece) -> Self {
        Self {
            piece,
            rows: Rows(0),
            points: 0,
            attack: 0,
            surge: 0,
            perfect_batch: 0,
            combo: 0,
            lines: 0,
            spin: Spin::None,
            back_to_back: false,
            perfect_clear: false,
            game_over: None,
        }
    }

    /// Which piece locked.
    #[inline]
    pub fn piece(&self) -> Piece {
        self.piece.piece()
    }

    /// Its index in [`Rules::states`](crate::Rules::states).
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

    /// What kind of spin it was.
    #[inline]
    pub fn spin(&self) -> Spin {
        self.spin
    }

    /// Whether this was a difficult clear after another, under rules that reward it.
    #[inline]
    #[doc(alias = "B2B")]
    pub fn back_to_back(&self) -> bool {
        self.back_to_back
    }

    /// How many clears in a row came before this one, under rules that reward them; otherwise 0.
    #[inline]
    #[doc(alias = "REN")]
    pub fn combo(&self) -> u32 {
        self.combo
    }

    /// Whether it left the board empty.
    #[inline]
    #[doc(alias("perfect clear", "all clear", "PC", "bravo"))]
    pub fn perfect_clear(&self) -> bool {
        self.perfect_clear
    }

    /// The points that it earned, drops aside.
    #[inline]
    pub fn points(&self) -> u64 {
        self.points
    }

    /// The rows of garbage that it attacks with, before any of them cancel waiting garbage.
    #[inline]
    #[doc(alias = "APM")]
    pub fn attack(&self) -> u32 {
        self.attack
    }

    /// The part of its attack that is a [surge](crate::Rules::surge_chain).
    #[inline]
    pub fn surge(&self) -> u32 {
        self.surge.into()
    }

    /// How many rows of garbage rise after it: with no clear, those that have arrived, up to any cap.
    pub(crate) fn rising_rows(&self, rules: &Rules, arrived: u32) -> u32 {
        if self.lines > 0 { 0 } else { rules.capped_garbage(arrived) }
    }

    /// Its attack in batches, in the order that they cancel and are sent. Any may be 0.
    #[inline]
    pub(crate) fn batches(&self) -> [u32; 5] {
        let (surge, perfect) = (self.surge(), u32::from(self.perfect_batch));
        let nearest_third = (surge + 1) / 3;
        [
            nearest_third,
            nearest_third,
            surge - 2 * nearest_third,
            self.attack - surge - perfect,
            perfect,
        ]
    }
}
