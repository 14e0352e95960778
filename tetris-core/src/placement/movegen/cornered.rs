//! Finds the places that could be spins, for a whole set at once. It may find a few too many, since
//! `ActivePiece::spin` has the last word.

use super::plane::{Plane, rows_below};
use super::task::Task;
use super::unroll::for_each;
use crate::piece::Piece;
use crate::rules::Rules;
use crate::rules::shapes::t_centre;

/// By outline, the places at which the piece is stuck, or has three of a T's corners filled.
#[inline(always)]
pub(super) fn cornered<P: Plane>(
    rules: &Rules,
    task: &Task<'_>,
    piece: Piece,
    fits: &[P; 4],
) -> [P; 4] {
    let mut cornered = [P::splat(0); 4];
    if rules.all_spins() {
        for_each!(P::IS_WINDOW, outline in [0, 1, 2, 3] {
            let room = fits[outline];
            cornered[outline] = room.without(room.left(1).or(room.right(1)).or(room.up(-1)));
        });
    }
    if piece == Piece::T && rules.t_spins() {
        let (filled, walls) = (task.filled::<P>(), P::splat(!task.board.full_row()));
        // The rows from one below a place's own to two above it. Only those above can be past the top.
        let (own, everywhere) = (filled[0].or(walls), P::splat(u16::MAX));
        let rows = [
            own.up(1).or(rows_below(1)),
            own,
            filled[1].or(walls).or(everywhere.without(task.below(task.board.height - 1))),
            filled[2].or(walls).or(everywhere.without(task.below(task.board.height - 2))),
        ];
        for_each!(P::IS_WINDOW, outline in [0, 1, 2, 3] {
            let shape = task.shapes.state(task.shapes.survey.outlines[outline]);
            if let Some(((x, y), _)) = t_centre(shape) {
                let (below, above) = if y == 0 { (rows[0], rows[2]) } else { (rows[1], rows[3]) };
                let ([a, b], [c, d]) = (beside(below, x), beside(above, x));
                let three = a.and(b).and(c.or(d)).or(c.and(d).and(a.or(b)));
                cornered[outline] = cornered[outline].or(three);
            }
        });
    }
    cornered
}

/// For each place, whether the cell to the left of column `x` of its box is solid, and the cell to the
/// right. `x` is 0 or 1. What is beyond either end of a row is solid.
#[inline(always)]
fn beside<P: Plane>(solid: P, x: i32) -> [P; 2] {
    let (left, right) = if x == 0 {
        (solid.right(1).or(P::splat(1)), solid.left(1))
    } else {
        (solid, solid.left(2))
    };
    [left, right.or(P::splat(0xc000))]
}
