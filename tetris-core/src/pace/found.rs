//! The placements that a search has found.

use super::field::{Field, ROWS, piece_at};
use super::group::{Places, each, place_of};
use crate::piece::Piece;
use crate::placement::{LastMove, Placement};
use crate::rules::Rules;
use crate::spin::Spin;

/// Resting places by row, and then by spin: none, mini and full. Of states that cover the same cells,
/// only the first is used.
#[derive(Clone)]
pub(super) struct Found([[Places; 3]; ROWS]);

impl Found {
    pub(super) const NONE: Self = Self([[0; 3]; ROWS]);

    /// For a placement that is on the board.
    pub(super) fn add(&mut self, placement: Placement) {
        self.0[placement.cells().y() as usize][placement.spin() as usize] |=
            place_of(placement.piece);
    }

    /// Whether it has a placement that is on the board, with just that spin.
    pub(super) fn has(&self, placement: Placement) -> bool {
        self.0[placement.cells().y() as usize][placement.spin() as usize]
            & place_of(placement.piece)
            != 0
    }

    /// Whether it has all of another's places up to row `top`, each with as good a spin.
    pub(super) fn covers(&self, other: &Self, top: u8) -> bool {
        self.0.iter().zip(&other.0).take(usize::from(top) + 1).all(
            |(&[none, mini, full], wanted)| {
                wanted[0] & !(none | mini | full) | wanted[1] & !(mini | full) | wanted[2] & !full
                    == 0
            },
        )
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|[none, mini, full]| (none | mini | full).count_ones() as usize).sum()
    }

    /// Each place, with its best spin.
    pub(super) fn iter<'a>(
        &'a self,
        rules: &'a Rules,
        piece: Piece,
    ) -> impl Iterator<Item = Placement> + 'a {
        self.0.iter().enumerate().flat_map(move |(y, &[none, mini, full])| {
            each(none | mini | full).map(move |place| {
                let spin = match (place & full, place & mini) {
                    (0, 0) => Spin::None,
                    (0, _) => Spin::Mini,
                    _ => Spin::Full,
                };
                Placement::resting(piece_at(rules, piece, y as i8, place), spin)
            })
        })
    }
}

/// Drops the piece from each place that a search reaches. A player who stops there gets that
/// placement, however the piece then falls and locks.
pub(super) struct Dropper<'a> {
    found: &'a mut Found,
    /// The places in the air that it has been dropped from.
    dropped: [Places; ROWS],
    /// For each state, the first that covers the same cells.
    first_alike: [u8; 4],
    may_spin: bool,
    has_news: bool,
}

impl<'a> Dropper<'a> {
    #[inline]
    pub(super) fn new(field: &Field<'_>, found: &'a mut Found) -> Self {
        let (rules, mut first_alike) = (field.rules, [0; 4]);
        let states = rules.states(field.piece);
        for (first, state) in first_alike.iter_mut().zip(states) {
            *first =
                states.iter().take_while(|other| other.at_origin() != state.at_origin()).count()
                    as u8;
        }
        let may_spin = rules.may_spin(field.piece);
        Self { found, dropped: [0; ROWS], first_alike, may_spin, has_news: false }
    }

    pub(super) fn found(&self) -> &Found {
        self.found
    }

    /// All that is found, if that has grown since the last call.
    #[inline]
    pub(super) fn news(&mut self) -> Option<&Found> {
        core::mem::take(&mut self.has_news).then_some(self.found)
    }

    #[inline(always)]
    pub(super) fn drop_from(
        &mut self,
        field: &Field<'_>,
        y: i8,
        places: Places,
        last_move: LastMove,
    ) {
        let grounded = field.grounded(y, places);
        if grounded != 0 {
            // A piece that entered over the stack cannot lock there.
            self.rest(field, y, grounded & field.fits(y), last_move);
        }
        // Every row above the stack is alike.
        let mut y = y.min(field.board.top as i8 + 1);
        let mut falling = places ^ grounded;
        loop {
            falling &= !self.dropped[y as usize];
            if falling == 0 {
                return;
            }
            self.dropped[y as usize] |= falling;
            y -= 1;
            let landed = field.grounded(y, falling);
            if landed != 0 {
                self.rest(field, y, landed, LastMove::Other);
                falling ^= landed;
            }
        }
    }

    /// Notes those of the places that a turn has led to where it could be a spin.
    #[inline]
    pub(super) fn note_spins(
        &mut self,
        field: &Field<'_>,
        y: i8,
        places: Places,
        last_move: LastMove,
    ) {
        if self.may_spin {
            self.rest(field, y, field.grounded(y, places), last_move);
        }
    }

    #[inline]
    fn rest(&mut self, field: &Field<'_>, y: i8, places: Places, last_move: LastMove) {
        let places = if self.first_alike == [0, 1, 2, 3] { places } else { self.folded(places) };
        if self.may_spin && last_move != LastMove::Other {
            return self.rest_after_turn(field, y, places, last_move);
        }
        self.note(y, places, Spin::None);
    }

    #[inline(never)]
    fn rest_after_turn(&mut self, field: &Field<'_>, y: i8, places: Places, last_move: LastMove) {
        for place in each(places) {
            self.note(y, place, field.piece_at(y, place).spin(field.rules, field.board, last_move));
        }
    }

    #[inline]
    fn note(&mut self, y: i8, places: Places, spin: Spin) {
        let found = &mut self.found.0[y as usize][spin as usize];
        self.has_news |= places & !*found != 0;
        *found |= places;
    }

    /// The same cells, each in the first state that covers them.
    #[inline]
    fn folded(&self, places: Places) -> Places {
        let moved =
            |state: usize| (places >> (16 * state) & 0xffff) << (16 * self.first_alike[state]);
        moved(0) | moved(1) | moved(2) | moved(3)
    }
}
