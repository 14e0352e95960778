//! The best spin that a placement can have.

use super::active::{ActivePiece, LastMove};
use super::movegen;
use crate::action::Turn;
use crate::board::Board;
use crate::cells::Cells;
use crate::rules::Rules;
use crate::spin::Spin;

/// The best spin with which a piece can come to rest on a place that it can reach from `start`.
#[inline(never)]
pub(super) fn best_spin(
    rules: &Rules,
    board: &Board,
    start: &(ActivePiece, LastMove),
    place: ActivePiece,
) -> Spin {
    match place.spin_after_turn(rules, board, LastMove::Turn) {
        Spin::None => Spin::None,
        by_turn => best_spin_when_cornered(rules, board, *start, place, by_turn),
    }
}

/// It looks at each turn that would end on the place. Usually the best of them begins where the piece
/// can simply be dropped, and only otherwise is the board searched.
#[cold]
fn best_spin_when_cornered(
    rules: &Rules,
    board: &Board,
    (start, last_move): (ActivePiece, LastMove),
    place: ActivePiece,
    by_turn: Spin,
) -> Spin {
    let by_last_kick =
        if by_turn == Spin::Full { by_turn } else { place.spin(rules, board, LastMove::LastKick) };
    let spin_after = |last_move| match last_move {
        LastMove::Other => Spin::None,
        LastMove::Turn => by_turn,
        LastMove::LastKick => by_last_kick,
    };
    let by_staying =
        if start.cells() == place.cells() { spin_after(last_move) } else { Spin::None };
    let (mut certain, mut possible) = (by_staying, by_staying);
    let (shapes, sky_rows) = (rules.shapes(place.piece()), movegen::sky_rows(rules, board, start));
    let states = 0..shapes.states.len();
    let alike = states.filter(|&state| shapes.state(state).mask == place.cells().mask);
    for (to, turn) in alike.flat_map(|to| [(to, Turn::Cw), (to, Turn::Ccw), (to, Turn::Half)]) {
        if !rules.allows_turn(turn) {
            continue;
        }
        // Three more of any turn undo it.
        let from = (0..3).fold(to, |state, _| turn.next_state(state, shapes.states.len()));
        let offset = shapes.turn(turn, from).1;
        let (kicks, before) = (shapes.kicks(turn, from), shapes.state(from));
        let unkicked = before.at(place.cells().x() - offset.0, place.cells().y() - offset.1);
        // Once a plain turn is certain, only the last kick could do better.
        let first = if certain == by_turn { kicks.len() } else { 0 };
        for (x, y) in (first..=kicks.len()).map(|index| kicks.attempt(index)) {
            let source = ActivePiece::new(place.piece(), from, unkicked.moved(-x, -y));
            // The turn in place is tried first, so where that fits there is no kick.
            let turns_in_place = || (x, y) != (0, 0) && board.fits(place.cells().moved(-x, -y));
            if board.fits(source.cells())
                && !turns_in_place()
                && let Some(turned) = source.turned(rules, board, turn)
                && turned.piece.cells() == place.cells()
            {
                possible = possible.max(spin_after(turned.last_move));
                if is_under_sky(board, source.cells(), sky_rows) {
                    certain = certain.max(spin_after(turned.last_move));
                }
                if certain == by_last_kick {
                    return certain;
                }
            }
        }
    }
    if certain == possible {
        return certain;
    }
    certain.max(spin_after(movegen::best_last_move(rules, board, start, place.cells())))
}

/// Whether a straight drop from the rows in which the piece moves freely passes through these cells.
fn is_under_sky(board: &Board, cells: Cells, sky_rows: u8) -> bool {
    let (y, mask) = (cells.y() as u8, cells.mask << cells.x());
    y < sky_rows && (y..board.top).all(|y| board.four_rows(y.into()) & mask == 0)
}
