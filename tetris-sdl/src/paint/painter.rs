//! Lays out one frame, and keeps the textures for the next.

use anyhow::{Error, Result};
use sdl2::render::{BlendMode, Canvas, RenderTarget, TextureCreator};
use tetris_app::settings::WindowSettings;
use tetris_app::view::View;
use tetris_core::Player;

use super::brush::Brush;
use super::sprites::Sprites;
use super::text::Glyphs;
use super::{board, footer, panel};
use crate::effects::Effects;

/// The whole picture's height in units: two hidden rows, the well, its caption and the footer.
const HEIGHT: i32 = 26;
/// The rows that the footer has.
const FOOTER: i32 = 3;
/// The least width in units, which the widest list needs.
const WIDTH: i32 = 27;

/// Keeps the textures between frames.
pub struct Painter<'t, C> {
    creator: &'t TextureCreator<C>,
    /// The window's size, the unit and the palette that the textures were made for.
    made_for: Option<((u32, u32), i32, bool)>,
    sprites: Sprites<'t>,
    glyphs: Glyphs<'t>,
}

impl<'t, C> Painter<'t, C> {
    pub fn new(creator: &'t TextureCreator<C>) -> Self {
        Self { creator, made_for: None, sprites: Sprites::default(), glyphs: Glyphs::new() }
    }

    pub(crate) fn paint<T: RenderTarget>(
        &mut self,
        canvas: &mut Canvas<T>,
        view: &View,
        effects: &Effects,
        settings: WindowSettings,
    ) -> Result<()> {
        let size = canvas.output_size().map_err(Error::msg)?;
        let (width, height) = (size.0 as i32, size.1 as i32);
        let widths = view.boards.iter().map(|board| board::width_in_units(board.game));
        let across = widths.sum::<i32>();
        let unit = (width / across.max(WIDTH)).min(height / HEIGHT).max(4);
        if self.made_for.replace((size, unit, settings.colour_blind))
            != Some((size, unit, settings.colour_blind))
        {
            (self.sprites, self.glyphs) = (Sprites::default(), Glyphs::new());
        }

        canvas.set_blend_mode(BlendMode::Blend);
        let (creator, sprites, glyphs) = (self.creator, &mut self.sprites, &mut self.glyphs);
        let brush = &mut Brush { canvas, creator, sprites, glyphs, settings, unit, failure: None };
        brush.background(size);

        let (middle, top) = (width / 2, (height - HEIGHT * unit) / 2);
        let mut left = middle - across * unit / 2;
        for (board, player) in view.boards.iter().zip(Player::BOTH) {
            board::draw(
                brush,
                (left, top),
                board,
                &effects.of(player).collect::<Vec<_>>(),
                view.panel.is_some(),
            );
            left += board::width_in_units(board.game) * unit;
        }
        if let Some(panel) = &view.panel {
            panel::draw(brush, middle, top + unit / 2, (HEIGHT - FOOTER) * unit, panel);
        }
        footer::draw(
            brush,
            middle,
            top + (HEIGHT - FOOTER) * unit,
            width.min(44 * unit) - unit,
            view,
        );
        brush.failure.take().map_or(Ok(()), Err)
    }
}
