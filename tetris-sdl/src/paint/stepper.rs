//! A value between two arrows, which the app writes `‹ so ›`.

use sdl2::pixels::Color;
use sdl2::rect::Rect;
use tetris_app::view::Pointer;

use super::brush::{Align, Face, Paint, rect};
use super::palette;

/// The text between the arrows, if it has them.
pub fn value(text: &str) -> Option<&str> {
    Some(text.strip_prefix('‹')?.strip_suffix('›')?.trim())
}

/// The arrows stand at the ends of `area` whatever the value, so that one can be clicked many times.
pub fn draw(
    paint: &mut dyn Paint,
    area: Rect,
    value: &str,
    (face, colour): (Face, Color),
    clicks: [Pointer; 2],
) {
    let (side, y) = (face.size * 3 / 2, area.center().y);
    for ((arrow, x), click) in [("‹", area.x), ("›", area.right() - side)].into_iter().zip(clicks)
    {
        let button = rect(x, area.y, side, area.h);
        let is_lit = paint.target(button, click);
        if is_lit {
            paint.fill(button, palette::EDGE);
        }
        let (face, colour) = (
            Face { size: face.size * 5 / 4, bold: true },
            if is_lit { palette::TEXT } else { palette::ACCENT },
        );
        paint.text((button.center().x, y - face.size / 16), Align::Centre, arrow, face, colour);
    }
    let face = paint.fitted(value, face, area.w - 2 * side);
    paint.text((area.center().x, y), Align::Centre, value, face, colour);
}
