//! Lays out one frame, and keeps the textures for the next.

use std::cell::RefCell;
use std::path::PathBuf;

use anyhow::{Error, Result};
use sdl2::rect::Point;
use sdl2::render::{BlendMode, Canvas, RenderTarget, TextureCreator};
use tetris_app::settings::WindowSettings;
use tetris_app::view::{Panel, PanelKind, View};
use tetris_core::Player;

use super::board::{self, Cover};
use super::brush::{Brush, rect};
use super::glyphs::Glyphs;
use super::scrolling::Scrolling;
use super::sprites::Sprites;
use super::{footer, panel, sides};
use crate::effects::Effects;
use crate::fonts::Typesetter;
use crate::targets::Targets;

/// The whole picture's height in units: two hidden rows, the well, its caption and the footer.
const HEIGHT: i32 = 26;
/// The rows that the footer has.
const FOOTER: i32 = 3;
/// The least width in units, which the widest list needs.
const WIDTH: i32 = 27;

/// Keeps the textures, the fonts and each list's place between frames.
pub struct Painter<'t, C> {
    creator: &'t TextureCreator<C>,
    /// The window's size, the unit and the palette that the textures were made for.
    made_for: Option<((u32, u32), i32, bool)>,
    sprites: Sprites<'t>,
    glyphs: Glyphs<'t>,
    typesetter: RefCell<Typesetter>,
    scrolling: Scrolling,
}

impl<'t, C> Painter<'t, C> {
    pub fn new(creator: &'t TextureCreator<C>) -> Self {
        Self {
            creator,
            made_for: None,
            sprites: Sprites::default(),
            glyphs: Glyphs::default(),
            typesetter: Typesetter::new(None).into(),
            scrolling: Scrolling::default(),
        }
    }

    /// Takes the characters that the built-in font lacks from a folder, not from the system's fonts.
    pub fn with_fonts_in(self, folder: PathBuf) -> Self {
        Self { typesetter: Typesetter::new(Some(folder)).into(), made_for: None, ..self }
    }

    /// For when the renderer has lost them.
    pub fn forget_textures(&mut self) {
        self.made_for = None;
    }

    pub(crate) fn paint<T: RenderTarget>(
        &mut self,
        canvas: &mut Canvas<T>,
        view: &View,
        effects: &Effects,
        settings: WindowSettings,
        mouse: Option<Point>,
    ) -> Result<Targets> {
        let size = canvas.output_size().map_err(Error::msg)?;
        let (width, height) = (size.0 as i32, size.1 as i32);
        let widths = view.boards.iter().map(|board| board::width_in_units(board.game));
        let across = widths.sum::<i32>();
        let unit = (width / across.max(WIDTH)).min(height / HEIGHT).max(4);
        if self.made_for.replace((size, unit, settings.colour_blind))
            != Some((size, unit, settings.colour_blind))
        {
            (self.sprites, self.glyphs) = (Sprites::default(), Glyphs::default());
        }

        canvas.set_blend_mode(BlendMode::Blend);
        let mut brush = Brush {
            canvas,
            creator: self.creator,
            sprites: &mut self.sprites,
            glyphs: &mut self.glyphs,
            typesetter: &self.typesetter,
            settings,
            unit,
            mouse,
            targets: Targets::new(size),
            failure: None,
        };
        brush.background(size);

        let (middle, top) = (width / 2, (height - HEIGHT * unit) / 2);
        // The well never shrinks to make room for outer columns.
        let is_wide = view.boards.len() == 1 && (across + 2 * sides::OUTER) * unit <= width;
        let central = view.panel.as_ref().filter(|p| view.boards.is_empty() || !is_results(p));
        let mut left = middle - across * unit / 2;
        let own_panels = [&view.panel, &view.second_panel];
        for ((board, player), own) in view.boards.iter().zip(Player::BOTH).zip(own_panels) {
            let cover = match (central, own, view.countdown) {
                (Some(_), ..) => Cover::Panel,
                (_, Some(results), _) => Cover::Results(results),
                (.., Some(seconds)) => Cover::Countdown(seconds),
                _ => Cover::Nothing,
            };
            let width = board::width_in_units(board.game) * unit;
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
        footer::draw(&mut brush, rect(middle - room / 2, footer, room, height - footer), view);
        brush.failure.map_or(Ok(brush.targets), Err)
    }
}

fn is_results(panel: &Panel) -> bool {
    matches!(panel.kind, PanelKind::Results | PanelKind::Lost)
}
