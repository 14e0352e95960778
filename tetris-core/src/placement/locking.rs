//! The one function that locks a piece. The timed game and searches share it.

use super::active::ActivePiece;
use super::game_over::GameOver;
use super::lock::Lock;
use super::tally::Tally;
use crate::board::Board;
use crate::rows::Rows;
use crate::rules::Rules;
use crate::spin::Spin;
use crate::stack::Stack;
use crate::tile::TileRow;

/// What a piece locks into: a search's bare board, or a game's stack with its tiles.
pub(crate) trait Surface {
    fn board(&self) -> &Board;
    /// Returns whether the piece completes a row.
    fn join(&mut self, piece: ActivePiece) -> bool;
    fn cut_at(&mut self, y: u8);
    fn destroy_lines(&mut self) -> Rows;
}

/// Joins a piece that fits to the surface, destroys full rows, scores, and judges the top.
#[inline(always)]
pub(crate) fn lock(
    rules: &Rules,
    surface: &mut impl Surface,
    tally: &mut Tally,
    piece: ActivePiece,
    spin: Spin,
) -> Lock {
    let mut lock = Lock { spin, ..Lock::nothing(piece) };
    let completes_a_row = surface.join(piece);
    if surface.board().top >= rules.board.visible_height {
        lock.game_over = judge_top(rules, surface, piece.cells().y());
    }
    // A completed row above the visible ones may have just vanished.
    lock.rows = if completes_a_row { surface.destroy_lines() } else { Rows(0) };
    if lock.rows.is_empty() {
        tally.score_plain_lock(rules, &mut lock);
    } else {
        lock.perfect_clear = surface.board().top == 0;
        tally.score_clear(rules, &mut lock);
    }
    if rules.top_out_cell().is_some_and(|(x, y)| surface.board().is_filled(x.into(), y.into())) {
        lock.game_over = lock.game_over.or(Some(GameOver::TopOut));
    }
    lock
}

#[inline(always)]
fn judge_top(rules: &Rules, surface: &mut impl Surface, bottom: i8) -> Option<GameOver> {
    let visible_height = rules.board.visible_height;
    if rules.hidden_cells_vanish() {
        surface.cut_at(visible_height);
    }
    if rules.lock_out() && bottom as u8 >= visible_height {
        return Some(GameOver::LockOut);
    }
    (rules.top_row_out() && surface.board().top >= visible_height).then_some(GameOver::TopOut)
}

impl Surface for Board {
    #[inline(always)]
    fn board(&self) -> &Board {
        self
    }

    #[inline(always)]
    fn join(&mut self, piece: ActivePiece) -> bool {
        self.join(piece.cells())
    }

    fn cut_at(&mut self, y: u8) {
        self.cut_at(y);
    }

    #[inline(always)]
    fn destroy_lines(&mut self) -> Rows {
        self.destroy_lines()
    }
}

/// A game's stack. It keeps the tiles of the rows that it destroys, to report them.
pub(crate) struct Tiled<'a> {
    pub(crate) stack: &'a mut Stack,
    /// From the lowest up.
    pub(crate) destroyed: Option<[TileRow; 4]>,
}

impl Surface for Tiled<'_> {
    #[inline(always)]
    fn board(&self) -> &Board {
        self.stack.board()
    }

    #[inline(always)]
    fn join(&mut self, piece: ActivePiece) -> bool {
        self.stack.join(piece.cells(), piece.piece())
    }

    #[inline(always)]
    fn cut_at(&mut self, y: u8) {
        self.stack.cut_at(y);
    }

    #[inline(always)]
    fn destroy_lines(&mut self) -> Rows {
        let (rows, tiles) = self.stack.destroy_lines_keeping_tiles();
        self.destroyed = Some(tiles);
        rows
    }
}
