//! The rows of [`Mode::Dig`].

use super::event::{Event, EventKind};
use super::mode::Mode;
use super::state::Game;

/// How many garbage rows are on the board at once, unless the board is short.
const ROWS_ON_BOARD: u32 = 10;

impl Game {
    /// In a dig, raises rows until the board has its share of those that are left. Returns whether
    /// every cell stayed on the board.
    #[inline(never)]
    pub(super) fn refill_dig(&mut self, on: &mut impl FnMut(Event)) -> bool {
        let (Mode::Dig { .. }, Some(left)) = (self.mode, self.lines_left()) else { return true };
        let wanted = left.min(ROWS_ON_BOARD).min(self.rules.visible_height() as u32 / 2);
        (self.stack.garbage_rows().len() as u32..wanted).all(|_| {
            let gaps = u32::from(self.board().full_row()) & !self.board().row(0);
            let beside = gaps.is_power_of_two().then(|| gaps.ilog2() as u8);
            let hole = self.dig.draw_hole(self.seed(), self.rules.board.width, beside);
            self.emit(on, EventKind::RowsRose { rows: 1, holes: 1 << hole });
            self.stack.raise(1, 1 << hole)
        })
    }
}
