//! Where a board's cells are on the screen.

use sdl2::rect::Rect;

use super::brush::rect;

#[derive(Clone, Copy)]
pub struct Well {
    /// The visible rows.
    pub area: Rect,
    pub cell: i32,
}

impl Well {
    pub fn cell(self, (x, y): (i32, i32)) -> Rect {
        rect(
            self.area.x + x * self.cell,
            self.area.bottom() - (y + 1) * self.cell,
            self.cell,
            self.cell,
        )
    }

    pub fn row(self, y: i32) -> Rect {
        rect(self.area.x, self.cell((0, y)).y, self.area.w, self.cell)
    }
}
