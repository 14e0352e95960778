//! Lays out one frame.

use tetris_core::Player;

use super::board::{self, Cover};
use super::scrolling::Scrolling;
use super::sprites::Sprite;
use super::{Brush, Canvas, Picture, Targets, footer, panel, rect, sides};

/// The whole picture's height in units: two hidden rows, the well, its caption and the footer.
const HEIGHT: i32 = 26;
/// The rows that the footer has.
const FOOTER: i32 = 3;
/// The least width in units, which the widest list needs.
const WIDTH: i32 = 27;

/// What lasts from one frame of a canvas to the next.
#[derive(Default)]
pub struct Painter {
    /// The size, the unit and the palette of the images that the canvas has kept.
    cached_for: Option<((i32, i32), i32, bool)>,
    scrolling: Scrolling,
}

impl Painter {
    /// Paints the whole canvas, and returns what can be clicked on it.
    pub fn paint(&mut self, canvas: &mut dyn Canvas, picture: Picture) -> Targets {
        let Picture { view, settings, effects, mouse } = picture;
        let size @ (width, height) = canvas.size();
        let widths = view.boards.iter().map(|board| board::width_in_units(&board.game));
        let across = widths.sum::<i32>();
        let unit = (width / across.max(WIDTH)).min(height / HEIGHT).max(4);
        let look = (size, unit, settings.colour_blind);
        if self.cached_for.replace(look) != Some(look) {
            canvas.clear_cache();
        }
        let targets = Targets { size, places: Vec::new() };
        let mut brush = Brush { canvas, settings, unit, mouse, targets };
        brush.sprite(Sprite::Background, rect(0, 0, width, height));

        let (middle, top) = (width / 2, (height - HEIGHT * unit) / 2);
        // The well never shrinks to make room for outer columns.
        let is_wide = view.boards.len() == 1 && (across + 2 * sides::OUTER) * unit <= width;
        let central = view.panel.as_ref().filter(|_| view.boards.is_empty() || !view.has_results());
        let mut left = middle - across * unit / 2;
        let own_panels = [&view.panel, &view.second_panel];
        for ((board, player), own) in view.boards.iter().zip(Player::BOTH).zip(own_panels) {
            let cover = match (central, own, view.countdown) {
                (Some(_), ..) => Cover::Panel,
                (_, Some(results), _) => Cover::Results(results),
                (.., Some(seconds)) => Cover::Countdown(seconds),
                _ => Cover::Nothing,
            };
            let width = board::width_in_units(&board.game) * unit;
            let animations: Vec<_> = effects.of(player).collect();
            board::draw(&mut brush, (left + width / 2, top), board, &animations, cover, is_wide);
            left += width;
        }
        let footer = top + (HEIGHT - FOOTER) * unit;
        if let Some(panel) = central {
            let room = rect(unit / 2, top + unit / 2, width - unit, footer - top - unit / 2);
            panel::draw(&mut brush, room, panel, &mut self.scrolling);
        }
        let room = width.min((44 * unit).max(640)) - unit;
        footer::draw(&mut brush, rect(middle - room / 2, footer, room, height - footer), &view);
        brush.targets
    }
}
