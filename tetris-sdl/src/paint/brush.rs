//! The few drawing operations that everything else is made of.

use std::cell::RefCell;

use anyhow::{Error, Result};
use sdl2::pixels::Color;
use sdl2::rect::{Point, Rect};
use sdl2::render::{BlendMode, Canvas, RenderTarget, TextureCreator};
use tetris_app::settings::WindowSettings;
use tetris_app::view::Pointer;

use super::glyphs::Glyphs;
use super::palette;
use super::sprites::{Sprite, Sprites};
use crate::fonts::Typesetter;
use crate::targets::Targets;

/// A size of text in pixels, and a weight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Face {
    pub size: i32,
    pub bold: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// What the drawing code needs of a canvas. It hides SDL's generics, and keeps the first error for later.
pub trait Paint {
    /// The side of a usual cell, in pixels.
    fn unit(&self) -> i32;
    fn settings(&self) -> WindowSettings;
    fn fill(&mut self, rect: Rect, colour: Color);
    fn sprite(&mut self, sprite: Sprite, rect: Rect);
    /// `y` is the middle of the line.
    fn text(&mut self, at: (i32, i32), align: Align, text: &str, face: Face, colour: Color);
    fn width(&self, text: &str, face: Face) -> i32;
    fn clip(&mut self, rect: Option<Rect>);
    /// Notes what a click in a place means. Returns whether the mouse is there.
    fn target(&mut self, place: Rect, click: Pointer) -> bool;

    /// A length in units, as pixels.
    fn units(&self, units: f32) -> i32 {
        ((self.unit() as f32 * units).round() as i32).max(1)
    }

    fn face(&self, units: f32, bold: bool) -> Face {
        Face { size: self.units(units).max(10), bold }
    }

    /// A border just outside a rectangle.
    fn outline(&mut self, inside: Rect, thickness: i32, colour: Color) {
        let (left, width) = (inside.x - thickness, inside.w + 2 * thickness);
        self.fill(rect(left, inside.y - thickness, width, thickness), colour);
        self.fill(rect(left, inside.bottom(), width, thickness), colour);
        self.fill(rect(left, inside.y, thickness, inside.h), colour);
        self.fill(rect(inside.right(), inside.y, thickness, inside.h), colour);
    }

    fn card(&mut self, inside: Rect, edge: Color) {
        self.fill(inside, palette::CARD);
        self.outline(inside, self.units(0.04), edge);
    }

    /// The largest face, up to `face`, in which the text is no wider than `room`.
    fn fitted(&self, text: &str, face: Face, room: i32) -> Face {
        Face {
            size: face.size.min(face.size * room / self.width(text, face).max(1)).max(6),
            ..face
        }
    }

    /// A label at the left of a line and its value at the right. Both shrink if they would touch.
    fn pair(&mut self, line: Rect, label: (&str, Face), value: (&str, Face), colour: Color) {
        let needed = self.width(label.0, label.1) + self.width(value.0, value.1) + label.1.size / 3;
        let shrunk = |face: Face| Face {
            size: face.size.min(face.size * line.w / needed.max(1)).max(6),
            ..face
        };
        let y = line.center().y;
        self.text((line.x, y), Align::Left, label.0, shrunk(label.1), palette::QUIET);
        self.text((line.right(), y), Align::Right, value.0, shrunk(value.1), colour);
    }
}

pub fn rect(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect::new(x, y, width.max(1) as u32, height.max(1) as u32)
}

pub struct Brush<'a, 't, T: RenderTarget, C> {
    pub canvas: &'a mut Canvas<T>,
    pub creator: &'t TextureCreator<C>,
    pub sprites: &'a mut Sprites<'t>,
    pub glyphs: &'a mut Glyphs<'t>,
    pub typesetter: &'a RefCell<Typesetter>,
    pub settings: WindowSettings,
    pub unit: i32,
    pub mouse: Option<Point>,
    pub targets: Targets,
    pub failure: Option<Error>,
}

impl<T: RenderTarget, C> Brush<'_, '_, T, C> {
    pub fn background(&mut self, (width, height): (u32, u32)) {
        self.sprite(Sprite::Background, Rect::new(0, 0, width, height));
    }

    fn attempt(&mut self, stroke: impl FnOnce(&mut Self) -> Result<()>) {
        if self.failure.is_none() {
            self.failure = stroke(self).err();
        }
    }
}

impl<T: RenderTarget, C> Paint for Brush<'_, '_, T, C> {
    fn unit(&self) -> i32 {
        self.unit
    }

    fn settings(&self) -> WindowSettings {
        self.settings
    }

    fn fill(&mut self, rect: Rect, colour: Color) {
        self.canvas.set_blend_mode(if colour.a == 255 {
            BlendMode::None
        } else {
            BlendMode::Blend
        });
        self.canvas.set_draw_color(colour);
        self.attempt(|brush| brush.canvas.fill_rect(rect).map_err(Error::msg));
    }

    fn sprite(&mut self, sprite: Sprite, rect: Rect) {
        self.attempt(|brush| {
            let texture = brush.sprites.get(
                brush.creator,
                sprite,
                rect.size(),
                brush.settings.colour_blind,
            )?;
            brush.canvas.copy(texture, None, rect).map_err(Error::msg)
        });
    }

    fn text(&mut self, (x, y): (i32, i32), align: Align, text: &str, face: Face, colour: Color) {
        let left = x - align as i32 * self.width(text, face) / 2;
        let baseline = y + face.size * 5 / 16;
        let pixels = |length: f32| (length * face.size as f32).round() as i32;
        let line = self.typesetter.borrow_mut().line(text, face.bold);
        for &(name, across, up) in &line.glyphs {
            self.attempt(|brush| {
                let typesetter = brush.typesetter.borrow();
                let Some(glyph) = brush.glyphs.get(brush.creator, &typesetter, name, face.size)?
                else {
                    return Ok(());
                };
                glyph.texture.set_color_mod(colour.r, colour.g, colour.b);
                glyph.texture.set_alpha_mod(colour.a);
                let place = glyph.place.right_shifted(left + pixels(across));
                let place = place.bottom_shifted(baseline - pixels(up));
                brush.canvas.copy(&glyph.texture, None, place).map_err(Error::msg)
            });
        }
    }

    fn width(&self, text: &str, face: Face) -> i32 {
        (self.typesetter.borrow_mut().line(text, face.bold).width * face.size as f32).ceil() as i32
    }

    fn target(&mut self, place: Rect, click: Pointer) -> bool {
        self.targets.add(place, click);
        self.mouse.is_some_and(|mouse| place.contains_point(mouse))
    }

    fn clip(&mut self, rect: Option<Rect>) {
        self.canvas.set_clip_rect(rect);
    }
}
