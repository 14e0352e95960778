//! The presets' pieces, in the order of [`Piece::ALL`].

use crate::cells::Cells;
use crate::piece::Piece;
use crate::rules::kicks::{KickTable, Kicks, NO_KICKS, SIDEWAYS, SRS, SRS_I, SRS_PLUS, SRS_PLUS_I};
use crate::rules::shapes::Shapes;
use crate::rules::table::Table;

const fn piece(states: &[[(i32, i32); 4]], entries: &[(i8, i8)], kicks: KickTable) -> Shapes {
    let (mut cells, mut index) = ([Cells::new(states[0]).expect("a valid shape"); 4], 1);
    while index < states.len() {
        cells[index] = Cells::new(states[index]).expect("a valid shape");
        index += 1;
    }
    // A state that the piece lacks has no kicks.
    let mut kicks = kicks;
    while index < 4 {
        (kicks[0][index], kicks[1][index], kicks[2][index]) =
            (Kicks::NONE, Kicks::NONE, Kicks::NONE);
        index += 1;
    }
    Shapes::new(Table::of(cells.split_at(states.len()).0), Table::of(entries), kicks)
}

/// Marks the pieces that match the Super Rotation System's. Any rules get the faster code for those.
pub(crate) const fn marking_srs(mut pieces: [Shapes; 7]) -> [Shapes; 7] {
    let mut index = 0;
    while index < pieces.len() {
        pieces[index].survey.is_srs = pieces[index].turns_like(&GUIDELINE[index]);
        index += 1;
    }
    pieces
}

/// Marks J, L and T for the centre-column rule, which the faster code for SRS does not know.
pub(crate) const fn guarding_centre(mut pieces: [Shapes; 7]) -> [Shapes; 7] {
    let mut guarded: &[Piece] = &[Piece::J, Piece::L, Piece::T];
    while let [piece, rest @ ..] = guarded {
        let survey = &mut pieces[piece.index()].survey;
        (survey.guards_centre, survey.is_srs, guarded) = (true, false, rest);
    }
    pieces
}

/// The states of `guideline`, with SRS+ kicks, entering a row higher.
pub(super) const LEAGUE: [Shapes; 7] = {
    let (mut pieces, mut index) = (GUIDELINE, 0);
    while index < pieces.len() {
        let kicks = match Piece::ALL[index] {
            Piece::I => SRS_PLUS_I,
            Piece::O => NO_KICKS,
            _ => SRS_PLUS,
        };
        pieces[index] = Shapes::new(pieces[index].states, Table::of(&[(4, 21)]), kicks);
        index += 1;
    }
    pieces
};

pub(crate) const SRS_PIECES: [Shapes; 7] = marking_srs(GUIDELINE);

#[rustfmt::skip]
pub(crate) const CLASSIC: [Shapes; 7] = [
    // I
    piece(&[[(-1, 0), (0, 0), (1, 0), (2, 0)], [(0, -2), (0, -1), (0, 0), (0, 1)]],
          &[(4, 19)], NO_KICKS),
    // J
    piece(&[[(-1, 0), (0, 0), (1, -1), (1, 0)], [(-1, -1), (0, -1), (0, 0), (0, 1)],
            [(-1, 0), (-1, 1), (0, 0), (1, 0)], [(0, -1), (0, 0), (0, 1), (1, 1)]],
          &[(4, 19)], NO_KICKS),
    // L
    piece(&[[(-1, -1), (-1, 0), (0, 0), (1, 0)], [(-1, 1), (0, -1), (0, 0), (0, 1)],
            [(-1, 0), (0, 0), (1, 0), (1, 1)], [(0, -1), (0, 0), (0, 1), (1, -1)]],
          &[(4, 19)], NO_KICKS),
    // O
    piece(&[[(0, -1), (0, 0), (1, -1), (1, 0)]],
          &[(4, 19)], NO_KICKS),
    // S
    piece(&[[(-1, -1), (0, -1), (0, 0), (1, 0)], [(0, 0), (0, 1), (1, -1), (1, 0)]],
          &[(4, 19)], NO_KICKS),
    // T
    piece(&[[(-1, 0), (0, -1), (0, 0), (1, 0)], [(-1, 0), (0, -1), (0, 0), (0, 1)],
            [(-1, 0), (0, 0), (0, 1), (1, 0)], [(0, -1), (0, 0), (0, 1), (1, 0)]],
          &[(4, 19)], NO_KICKS),
    // Z
    piece(&[[(-1, 1), (0, 0), (0, 1), (1, 0)], [(0, -1), (0, 0), (1, 0), (1, 1)]],
          &[(4, 18)], NO_KICKS),
];

#[rustfmt::skip]
pub(super) const SWING: [Shapes; 7] = [
    // I
    piece(&[[(0, -2), (0, -1), (0, 0), (0, 1)], [(-1, 0), (0, 0), (1, 0), (2, 0)]],
          &[(4, 18), (5, 19)], NO_KICKS),
    // J
    piece(&[[(-1, -1), (0, -1), (0, 0), (0, 1)], [(-1, 0), (-1, 1), (0, 0), (1, 0)],
            [(0, -1), (0, 0), (0, 1), (1, 1)], [(-1, 0), (0, 0), (1, -1), (1, 0)]],
          &[(4, 18), (5, 18), (4, 18), (5, 19)], NO_KICKS),
    // L
    piece(&[[(0, -1), (0, 0), (0, 1), (1, -1)], [(-1, -1), (-1, 0), (0, 0), (1, 0)],
            [(-1, 1), (0, -1), (0, 0), (0, 1)], [(-1, 0), (0, 0), (1, 0), (1, 1)]],
          &[(4, 18), (5, 19), (5, 18), (3, 18)], NO_KICKS),
    // O
    piece(&[[(0, 0), (0, 1), (1, 0), (1, 1)]],
          &[(4, 18)], NO_KICKS),
    // S
    piece(&[[(0, 0), (0, 1), (1, -1), (1, 0)], [(-1, -1), (0, -1), (0, 0), (1, 0)]],
          &[(4, 18), (4, 19)], NO_KICKS),
    // T
    piece(&[[(-1, 0), (0, 0), (0, 1), (1, 0)], [(0, -1), (0, 0), (0, 1), (1, 0)],
            [(-1, 0), (0, -1), (0, 0), (1, 0)], [(-1, 0), (0, -1), (0, 0), (0, 1)]],
          &[(4, 18), (4, 18), (5, 19), (4, 18)], NO_KICKS),
    // Z
    piece(&[[(-1, -1), (-1, 0), (0, 0), (0, 1)], [(-1, 0), (0, -1), (0, 0), (1, -1)]],
          &[(4, 18), (5, 19)], NO_KICKS),
];

#[rustfmt::skip]
const GUIDELINE: [Shapes; 7] = [
    // I
    piece(&[[(-1, 0), (0, 0), (1, 0), (2, 0)], [(1, -2), (1, -1), (1, 0), (1, 1)],
            [(-1, -1), (0, -1), (1, -1), (2, -1)], [(0, -2), (0, -1), (0, 0), (0, 1)]],
          &[(4, 20)], SRS_I),
    // J
    piece(&[[(-1, 0), (-1, 1), (0, 0), (1, 0)], [(0, -1), (0, 0), (0, 1), (1, 1)],
            [(-1, 0), (0, 0), (1, -1), (1, 0)], [(-1, -1), (0, -1), (0, 0), (0, 1)]],
          &[(4, 20)], SRS),
    // L
    piece(&[[(-1, 0), (0, 0), (1, 0), (1, 1)], [(0, -1), (0, 0), (0, 1), (1, -1)],
            [(-1, -1), (-1, 0), (0, 0), (1, 0)], [(-1, 1), (0, -1), (0, 0), (0, 1)]],
          &[(4, 20)], SRS),
    // O
    piece(&[[(0, 0), (0, 1), (1, 0), (1, 1)]],
          &[(4, 20)], NO_KICKS),
    // S
    piece(&[[(-1, 0), (0, 0), (0, 1), (1, 1)], [(0, 0), (0, 1), (1, -1), (1, 0)],
            [(-1, -1), (0, -1), (0, 0), (1, 0)], [(-1, 0), (-1, 1), (0, -1), (0, 0)]],
          &[(4, 20)], SRS),
    // T
    piece(&[[(-1, 0), (0, 0), (0, 1), (1, 0)], [(0, -1), (0, 0), (0, 1), (1, 0)],
            [(-1, 0), (0, -1), (0, 0), (1, 0)], [(-1, 0), (0, -1), (0, 0), (0, 1)]],
          &[(4, 20)], SRS),
    // Z
    piece(&[[(-1, 1), (0, 0), (0, 1), (1, 0)], [(0, -1), (0, 0), (1, 0), (1, 1)],
            [(-1, 0), (0, -1), (0, 0), (1, -1)], [(-1, -1), (-1, 0), (0, 0), (0, 1)]],
          &[(4, 20)], SRS),
];

#[rustfmt::skip]
pub(super) const NES: [Shapes; 7] = [
    // I
    piece(&[[(-2, 0), (-1, 0), (0, 0), (1, 0)], [(0, -1), (0, 0), (0, 1), (0, 2)]],
          &[(5, 19)], NO_KICKS),
    // J
    piece(&[[(-1, 0), (0, 0), (1, -1), (1, 0)], [(-1, -1), (0, -1), (0, 0), (0, 1)],
            [(-1, 0), (-1, 1), (0, 0), (1, 0)], [(0, -1), (0, 0), (0, 1), (1, 1)]],
          &[(5, 19)], NO_KICKS),
    // L
    piece(&[[(-1, -1), (-1, 0), (0, 0), (1, 0)], [(-1, 1), (0, -1), (0, 0), (0, 1)],
            [(-1, 0), (0, 0), (1, 0), (1, 1)], [(0, -1), (0, 0), (0, 1), (1, -1)]],
          &[(5, 19)], NO_KICKS),
    // O
    piece(&[[(-1, -1), (-1, 0), (0, -1), (0, 0)]],
          &[(5, 19)], NO_KICKS),
    // S
    piece(&[[(-1, -1), (0, -1), (0, 0), (1, 0)], [(0, 0), (0, 1), (1, -1), (1, 0)]],
          &[(5, 19)], NO_KICKS),
    // T
    piece(&[[(-1, 0), (0, -1), (0, 0), (1, 0)], [(-1, 0), (0, -1), (0, 0), (0, 1)],
            [(-1, 0), (0, 0), (0, 1), (1, 0)], [(0, -1), (0, 0), (0, 1), (1, 0)]],
          &[(5, 19)], NO_KICKS),
    // Z
    piece(&[[(-1, 0), (0, -1), (0, 0), (1, -1)], [(0, -1), (0, 0), (1, 0), (1, 1)]],
          &[(5, 19)], NO_KICKS),
];

#[rustfmt::skip]
pub(super) const ARCADE: [Shapes; 7] = [
    // I
    piece(&[[(-1, 0), (0, 0), (1, 0), (2, 0)], [(1, -2), (1, -1), (1, 0), (1, 1)]],
          &[(4, 19)], NO_KICKS),
    // J
    piece(&[[(-1, 0), (0, 0), (1, -1), (1, 0)], [(-1, -1), (0, -1), (0, 0), (0, 1)],
            [(-1, -1), (-1, 0), (0, -1), (1, -1)], [(0, -1), (0, 0), (0, 1), (1, 1)]],
          &[(4, 19)], SIDEWAYS),
    // L
    piece(&[[(-1, -1), (-1, 0), (0, 0), (1, 0)], [(-1, 1), (0, -1), (0, 0), (0, 1)],
            [(-1, -1), (0, -1), (1, -1), (1, 0)], [(0, -1), (0, 0), (0, 1), (1, -1)]],
          &[(4, 19)], SIDEWAYS),
    // O
    piece(&[[(0, -1), (0, 0), (1, -1), (1, 0)]],
          &[(4, 19)], NO_KICKS),
    // S
    piece(&[[(-1, -1), (0, -1), (0, 0), (1, 0)], [(-1, 0), (-1, 1), (0, -1), (0, 0)]],
          &[(4, 19)], SIDEWAYS),
    // T
    piece(&[[(-1, 0), (0, -1), (0, 0), (1, 0)], [(-1, 0), (0, -1), (0, 0), (0, 1)],
            [(-1, -1), (0, -1), (0, 0), (1, -1)], [(0, -1), (0, 0), (0, 1), (1, 0)]],
          &[(4, 19)], SIDEWAYS),
    // Z
    piece(&[[(-1, 0), (0, -1), (0, 0), (1, -1)], [(0, -1), (0, 0), (1, 0), (1, 1)]],
          &[(4, 19)], SIDEWAYS),
];
