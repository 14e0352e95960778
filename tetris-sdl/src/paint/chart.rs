//! A line through recent results, with the best in gold.

use sdl2::rect::{Point, Rect};
use tetris_app::view::Chart;

use super::brush::{Align, Paint, rect};
use super::palette::{self, mix};

pub fn draw(paint: &mut dyn Paint, area: Rect, chart: &Chart) {
    let (face, gap) = (paint.face(0.62, false), paint.units(0.4));
    let caption = (area.center().x, area.y + paint.units(0.95));
    let fitted = paint.fitted(&chart.caption, face, area.w);
    paint.text(caption, Align::Centre, &chart.caption, fitted, palette::QUIET);

    let labels = paint.width(&chart.top, face).max(paint.width(&chart.bottom, face)) + gap;
    let top = paint.units(1.7);
    let frame = rect(area.x + labels, area.y + top, area.w - labels, area.h - top);
    paint.fill(frame, palette::WELL);
    let inset = paint.units(0.7);
    let plot = rect(frame.x + inset, frame.y + inset, frame.w - 2 * inset, frame.h - 2 * inset);
    for quarter in 0..=4 {
        let colour = if quarter % 4 == 0 { palette::RAISED } else { palette::GRID };
        paint.fill(rect(frame.x, plot.y + plot.h * quarter / 4, frame.w, 1), colour);
    }
    for (label, y) in [(&chart.top, plot.y), (&chart.bottom, plot.bottom())] {
        paint.text((frame.x - gap, y), Align::Right, label, face, palette::QUIET);
    }

    let points = points(plot, &chart.heights);
    points.windows(2).for_each(|pair| draw_line(paint, pair[0], pair[1]));
    let square = |point, side: i32| Rect::from_center(point, side as u32, side as u32);
    let side = paint.units(0.24).max(3);
    points.iter().for_each(|&point| paint.fill(square(point, side), palette::ACCENT));
    if let Some(&best) = points.get(chart.best) {
        paint.fill(square(best, 2 * side), palette::GOLD);
        let face = paint.face(0.6, true);
        let (width, height) = (paint.width("Best", face) + gap, face.size);
        let x = best.x + if best.x > plot.center().x { -2 * side - width } else { 2 * side };
        let label = rect(x, best.y - height / 2, width, height);
        paint.fill(label, palette::WELL);
        paint.text(label.center().into(), Align::Centre, "Best", face, palette::GOLD);
    }
}

/// A single result stands in the middle.
fn points(plot: Rect, heights: &[f32]) -> Vec<Point> {
    let gaps = heights.len() as i32 - 1;
    let point = |(index, height): (i32, &f32)| {
        let across = if gaps > 0 { plot.w * index / gaps } else { plot.w / 2 };
        Point::new(plot.x + across, plot.bottom() - (height.clamp(0.0, 1.0) * plot.h as f32) as i32)
    };
    (0..).zip(heights).map(point).collect()
}

/// One upright stroke for each column of pixels.
fn draw_line(paint: &mut dyn Paint, from: Point, to: Point) {
    let (thickness, colour) = (paint.units(0.07), mix(palette::WELL, palette::ACCENT, 0.55));
    let y = |x: i32| from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
    for x in from.x..to.x {
        let (top, bottom) = (y(x).min(y(x + 1)), y(x).max(y(x + 1)));
        paint.fill(rect(x, top - thickness / 2, thickness, bottom - top + thickness), colour);
    }
}
