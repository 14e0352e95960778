//! What zen's editor adds to a board: the cursor, cells to click, and the palette.

use super::tiles::Sprite;
use super::{Brush, Rect, Well, rect};
use crate::view::{Pen, Pointer};

const PALETTE_COLUMNS: i32 = 3;

pub fn draw_cursor(brush: &mut Brush, well: Well, pen: Pen) {
    let thickness = brush.units(0.1);
    for y in 0..well.area.h / well.cell {
        for x in 0..well.area.w / well.cell {
            if brush.target(well.cell((x, y)), Pointer::Cell(x, y)) {
                brush.outline(well.cell((x, y)).inset(thickness), thickness, brush.theme.quiet);
            }
        }
    }
    // It has two colours, so that it shows on any tile.
    let cursor = well.cell(pen.cursor);
    brush.outline(cursor.inset(thickness), thickness, brush.theme.well);
    brush.outline(cursor, thickness, brush.theme.text);
}

/// The card is square.
pub fn draw_palette(brush: &mut Brush, card: Rect, pen: Pen) {
    brush.card(card, brush.theme.card_edge);
    let (side, gap) = (card.w / PALETTE_COLUMNS, brush.units(0.1));
    let grid = card.centred(PALETTE_COLUMNS * side, PALETTE_COLUMNS * side);
    for (index, tile) in (0..).zip(Pen::palette()) {
        let (column, row) = (index % PALETTE_COLUMNS, index / PALETTE_COLUMNS);
        let place = rect(grid.x + column * side, grid.y + row * side, side, side);
        let size = (side - 5 * gap).max(1);
        let swatch = place.centred(size, size);
        match tile {
            Some(tile) => brush.sprite(Sprite::Block, tile, swatch),
            None => {
                brush.fill(swatch, brush.theme.well);
                brush.label(swatch.centre(), size, "×", brush.face(1.0, true), brush.theme.text);
            }
        }
        let is_pointed_at = brush.target(place, Pointer::Colour(tile));
        if tile == pen.tile || is_pointed_at {
            let colour = if tile == pen.tile { brush.theme.text } else { brush.theme.quiet };
            brush.outline(swatch.inset(-gap), gap, colour);
        }
    }
}
