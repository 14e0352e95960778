//! The placements of one piece, held as sets and handed out one at a time.

use core::fmt;

use super::active::{ActivePiece, LastMove};
use super::movegen::{Places, resting_places};
use super::spins::best_spin;
use crate::board::Board;
use crate::cells::Cells;
use crate::piece::Piece;
use crate::rules::Rules;
use crate::spin::Spin;

/// A place where a piece can rest, with the best spin that can be had there.
///
/// ```
/// use tetris_core::{Piece, Rules, Setup, Spin};
///
/// let game = Setup::new(Rules::guideline(), 1).queue(&[Piece::O]).start()?;
/// let placement = game.position().placements(game.rules()).iter().next().unwrap();
/// assert_eq!((placement.piece(), placement.cells().bottom()), (Piece::O, 0));
/// assert_eq!((placement.spin(), placement.uses_hold()), (Spin::None, false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "move")]
pub struct Placement {
    pub(crate) piece: ActivePiece,
    pub(super) spin: Spin,
    pub(super) hold: bool,
}

impl Placement {
    /// A piece on these cells, with no spin and no hold, or `None` if the piece has no such shape.
    /// [`Position::try_play`](super::Position::try_play) says whether it can be reached.
    ///
    /// ```
    /// use tetris_core::{Cells, Piece, Placement, Rules, Setup};
    ///
    /// let mut game = Setup::new(Rules::guideline(), 0).queue(&[Piece::O]).start()?;
    /// let corner = Cells::new([(0, 0), (1, 0), (0, 1), (1, 1)]).unwrap();
    /// game.play(Placement::new(game.rules(), Piece::O, corner).unwrap(), |_event| {})?;
    /// assert!(game.board().is_filled(0, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(rules: &Rules, piece: Piece, cells: Cells) -> Option<Self> {
        let state =
            rules.states(piece).iter().position(|state| state.at_origin() == cells.at_origin())?;
        Some(Self {
            piece: ActivePiece::new(piece, state as u8, cells),
            spin: Spin::None,
            hold: false,
        })
    }

    /// For a piece in the first of the states that cover its cells.
    #[inline]
    pub(crate) fn resting(piece: ActivePiece, spin: Spin) -> Self {
        Self { piece, spin, hold: false }
    }

    /// Its index in [`Rules::states`]. Of states that cover the same cells, it is the first.
    #[inline]
    pub fn state(self) -> usize {
        self.piece.state()
    }

    /// The same place, with or without pressing hold first.
    #[must_use]
    pub fn with_hold(self, hold: bool) -> Self {
        Self { hold, ..self }
    }

    /// Which piece it is.
    #[inline]
    pub fn piece(self) -> Piece {
        self.piece.piece()
    }

    /// The cells that it covers.
    #[inline]
    pub fn cells(self) -> Cells {
        self.piece.cells()
    }

    /// What kind of spin it is.
    #[inline]
    pub fn spin(self) -> Spin {
        self.spin
    }

    /// Whether hold is pressed first.
    #[inline]
    pub fn uses_hold(self) -> bool {
        self.hold
    }

    /// The same place with another spin. [`Position::path`](super::Position::path) says whether
    /// that can be reached.
    #[must_use]
    pub fn with_spin(self, spin: Spin) -> Self {
        Self { spin, ..self }
    }
}

/// Every [`Placement`] of one piece, each set of cells once, in no promised order.
/// From [`Position::placements`](super::Position::placements).
///
/// ```
/// use tetris_core::{Piece, Rules, Setup};
///
/// let game = Setup::new(Rules::guideline(), 1).queue(&[Piece::I]).start()?;
/// let position = game.position();
/// let placements = position.placements(game.rules());
/// let upright = placements.iter().filter(|placement| placement.cells().height() == 4);
/// assert_eq!((placements.len(), upright.count()), (17, 10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Placements<'a> {
    rules: &'a Rules,
    board: &'a Board,
    start: Option<(ActivePiece, LastMove)>,
    hold: bool,
    /// A set for each different shape that the piece has. States that look alike share one.
    places: Places,
}

impl<'a> Placements<'a> {
    #[inline(always)]
    pub(super) fn new(
        rules: &'a Rules,
        board: &'a Board,
        start: Option<(ActivePiece, LastMove)>,
        hold: bool,
    ) -> Self {
        let places = resting_places(rules, board, start.map(|(piece, _)| piece));
        Self { rules, board, start, hold, places }
    }

    /// How many there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.places.count()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each placement.
    #[inline(always)]
    pub fn iter(&self) -> PlacementIter<'_> {
        let piece = self.start.map_or(Piece::I, |(piece, _)| piece.piece());
        let (shapes, (floor, resting, cornered)) = (self.rules.shapes(piece), self.places.words());
        let corner = |outline: usize| {
            let state = shapes.survey.outlines[outline];
            ActivePiece::new(piece, state, shapes.state(state).at(0, floor as i8))
        };
        PlacementIter {
            list: self,
            corners: [corner(0), corner(1), corner(2), corner(3)],
            resting,
            cornered,
            next_word: 0,
            bits: 0,
            spins: 0,
            corner: ActivePiece::BLANK,
        }
    }
}

impl fmt::Debug for Placements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl<'a> IntoIterator for &'a Placements<'_> {
    type Item = Placement;
    type IntoIter = PlacementIter<'a>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// The iterator of [`Placements::iter`].
#[derive(Clone, Debug)]
pub struct PlacementIter<'a> {
    list: &'a Placements<'a>,
    /// Each outline of the piece, at the first place of its set.
    corners: [ActivePiece; 4],
    resting: &'a [u64],
    cornered: &'a [u64],
    next_word: usize,
    /// What is left of the latest word, its cornered places, and the piece at its first place.
    bits: u64,
    spins: u64,
    corner: ActivePiece,
}

impl Iterator for PlacementIter<'_> {
    type Item = Placement;

    #[inline(always)]
    fn next(&mut self) -> Option<Placement> {
        if self.bits == 0 {
            while self.bits == 0 {
                self.bits = *self.resting.get(self.next_word)?;
                self.next_word += 1;
            }
            let (outline, rows) = Places::locate(self.next_word - 1);
            self.corner = self.corners[outline].at_place(rows, 0);
            self.spins = self.cornered.get(self.next_word - 1).copied().unwrap_or(0);
        }
        let place = self.bits.trailing_zeros() % 64;
        self.bits &= self.bits - 1;
        let (piece, Placements { rules, board, start, hold, .. }) =
            (self.corner.at_place(0, place), self.list);
        let spin = match self.spins >> place & 1 {
            0 => Spin::None,
            _ => best_spin(rules, board, &(*start)?, piece),
        };
        Some(Placement { piece, spin, hold: *hold })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let words = self.resting[self.next_word..].iter().chain([&self.bits]);
        let left = words.map(|word| word.count_ones() as usize).sum();
        (left, Some(left))
    }
}

impl ExactSizeIterator for PlacementIter<'_> {}
