//! Places on a canvas, in pixels from its top left corner.

pub type Point = (i32, i32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

/// It is at least one pixel each way, so that a thin line never vanishes.
pub(super) fn rect(x: i32, y: i32, w: i32, h: i32) -> Rect {
    Rect { x, y, w: w.max(1), h: h.max(1) }
}

impl Rect {
    pub fn around((x, y): Point, w: i32, h: i32) -> Self {
        rect(x - w / 2, y - h / 2, w, h)
    }

    /// The column after the last.
    pub fn right(self) -> i32 {
        self.x + self.w
    }

    /// The row after the last.
    pub fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub fn centre(self) -> Point {
        (self.x + self.w / 2, self.y + self.h / 2)
    }

    /// A rectangle of this size with the same centre.
    pub fn centred(self, w: i32, h: i32) -> Self {
        Self { x: self.x + (self.w - w) / 2, y: self.y + (self.h - h) / 2, w, h }
    }

    /// What a margin on every side leaves.
    pub fn inset(self, by: i32) -> Self {
        self.centred(self.w - 2 * by, self.h - 2 * by)
    }

    /// One row, as wide as this.
    pub fn row(self, y: i32) -> Self {
        Self { y, h: 1, ..self }
    }

    pub(super) fn lowered(self, by: i32) -> Self {
        Self { y: self.y + by, ..self }
    }

    pub(super) fn contains(self, (x, y): Point) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub(super) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        rect(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }
}

/// Where a board's cells are.
#[derive(Clone, Copy)]
pub(super) struct Well {
    /// The visible rows.
    pub area: Rect,
    pub cell: i32,
}

impl Well {
    pub fn cell(self, (x, y): (i32, i32)) -> Rect {
        Rect { x: self.area.x + x * self.cell, w: self.cell, ..self.row(y) }
    }

    pub fn row(self, y: i32) -> Rect {
        Rect { y: self.area.bottom() - (y + 1) * self.cell, h: self.cell, ..self.area }
    }

    pub fn shows_row(self, y: i32) -> bool {
        (0..self.area.h / self.cell).contains(&y)
    }
}
