//! A canvas with the frame's scale, and the drawing operations that everything else is made of.

use tetris_core::Tile;

use super::colour::{BLACK, faded, mix};
use super::image::Subject;
use super::tiles::{Sprite, TileArt};
use super::{Canvas, Colour, Face, Image, Point, Rect, Targets, rect};
use crate::settings::WindowSettings;
use crate::theme::{Frame, Theme};
use crate::view::{Pointer, Tone};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub struct Brush<'a> {
    pub canvas: &'a mut dyn Canvas,
    pub settings: WindowSettings,
    pub theme: &'a Theme,
    /// The level whose colours the tiles have.
    pub level: u32,
    /// The side of a usual cell, in pixels.
    pub unit: i32,
    pub mouse: Option<Point>,
    pub targets: Targets,
}

impl Brush<'_> {
    pub fn fill(&mut self, area: Rect, colour: Colour) {
        self.canvas.fill(area, colour);
    }

    pub fn tile_colour(&self, tile: Tile) -> Colour {
        self.theme.tile_colour(tile, self.level, self.settings.colour_blind)
    }

    pub fn tone_colour(&self, tone: Tone) -> Colour {
        match tone {
            Tone::Plain => self.theme.text,
            Tone::Best => self.theme.best,
            Tone::Ahead => self.theme.good,
            Tone::Behind => self.theme.alarm,
        }
    }

    pub fn sprite(&mut self, sprite: Sprite, tile: Tile, Rect { x, y, w, h }: Rect) {
        let subject = Subject::Tile(TileArt {
            sprite,
            tile,
            style: self.theme.tiles.style,
            colour: self.tile_colour(tile),
            ground: self.theme.well,
            ink: self.theme.text,
            colour_blind: self.settings.colour_blind,
        });
        self.canvas.image((x, y), Image { size: (w as u32, h as u32), subject });
    }

    /// `y` is the middle of the line.
    pub fn text(&mut self, (x, y): Point, align: Align, text: &str, face: Face, colour: Colour) {
        let left = x - align as i32 * self.width(text, face) / 2;
        self.canvas.text((left, y + face.size * 5 / 16), text, face, colour);
    }

    /// Centred text, which shrinks if it is wider than `room`.
    pub fn label(&mut self, at: Point, room: i32, text: &str, face: Face, colour: Colour) {
        self.text(at, Align::Centre, text, self.fitted(text, face, room), colour);
    }

    pub fn width(&self, text: &str, face: Face) -> i32 {
        self.canvas.text_width(text, face)
    }

    /// Notes what a click in a place means. Returns whether the mouse is there.
    pub fn target(&mut self, place: Rect, click: Pointer) -> bool {
        self.targets.places.push((place, click));
        self.mouse.is_some_and(|mouse| place.contains(mouse))
    }

    /// A length in units, as pixels.
    pub fn units(&self, units: f32) -> i32 {
        ((self.unit as f32 * units).round() as i32).max(1)
    }

    pub fn face(&self, units: f32, bold: bool) -> Face {
        Face { size: self.units(units).max(10), bold }
    }

    /// A border just outside a rectangle.
    pub fn outline(&mut self, inside: Rect, thickness: i32, colour: Colour) {
        let (left, width) = (inside.x - thickness, inside.w + 2 * thickness);
        self.fill(rect(left, inside.y - thickness, width, thickness), colour);
        self.fill(rect(left, inside.bottom(), width, thickness), colour);
        self.fill(rect(left, inside.y, thickness, inside.h), colour);
        self.fill(rect(inside.right(), inside.y, thickness, inside.h), colour);
    }

    /// A border in the theme's style, which may be up to a fifth of a unit thick.
    pub fn frame(&mut self, inside: Rect, thickness: i32, colour: Colour) {
        let step = self.units(0.06);
        match self.theme.frame {
            Frame::Line => {}
            Frame::Shadow => {
                let (outer, depth) = (inside.inset(-thickness), 2 * step);
                let shade = faded(BLACK, 0.2);
                self.fill(rect(outer.right(), outer.y + depth, depth, outer.h), shade);
                self.fill(rect(outer.x + depth, outer.bottom(), outer.w - depth, depth), shade);
            }
            Frame::Glow => {
                for (ring, opacity) in [(0, 0.35), (1, 0.14)] {
                    self.outline(
                        inside.inset(-thickness - ring * step),
                        step,
                        faded(colour, opacity),
                    );
                }
            }
            Frame::Double => {
                self.outline(inside, 3 * step, mix(self.theme.card, colour, 0.1));
                self.outline(inside.inset(-2 * step), step, colour);
                return self.outline(inside, thickness.min(step), colour);
            }
        }
        self.outline(inside, thickness, colour);
    }

    pub fn card(&mut self, inside: Rect, edge: Colour) {
        self.fill(inside, self.theme.card);
        self.frame(inside, self.units(0.04), edge);
    }

    /// The largest face, up to `face`, in which the text is no wider than `room`.
    pub fn fitted(&self, text: &str, face: Face, room: i32) -> Face {
        shrunk(face, self.width(text, face), room)
    }

    /// A label at the left of a line and its value at the right. Both shrink if they would touch.
    pub fn pair(&mut self, line: Rect, label: (&str, Face), value: (&str, Face), colour: Colour) {
        let needed = self.width(label.0, label.1) + self.width(value.0, value.1) + label.1.size / 3;
        let shrunk = |face| shrunk(face, needed, line.w);
        let y = line.centre().1;
        self.text((line.x, y), Align::Left, label.0, shrunk(label.1), self.theme.quiet);
        self.text((line.right(), y), Align::Right, value.0, shrunk(value.1), colour);
    }

    /// The background of a selected row.
    pub fn highlight(&mut self, area: Rect) {
        self.fill(area, self.theme.raised);
        self.fill(Rect { w: self.units(0.16), ..area }, self.theme.accent);
    }

    /// Breaks after spaces and the slashes of a path. A single word may still be wider than `room`.
    pub fn wrap(&self, text: &str, face: Face, room: i32) -> Vec<String> {
        if !text.is_empty() && self.width(text, face) <= room {
            return vec![text.into()];
        }
        let words: Vec<_> = text.split_inclusive([' ', '/', '\\']).collect();
        let lines = flow(&words, room, |word| self.width(word, face));
        lines.iter().map(|line| line.concat().trim_end().into()).collect()
    }
}

/// The largest face, up to `face`, in which text that is `width` wide in `face` fits in `room`.
fn shrunk(face: Face, width: i32, room: i32) -> Face {
    Face { size: face.size.min(face.size * room / width.max(1)).max(6), ..face }
}

/// Splits items into lines no wider than `room`.
pub fn flow<T>(items: &[T], room: i32, width: impl Fn(&T) -> i32) -> Vec<&[T]> {
    let mut used = items.first().map_or(0, &width);
    let fits = |_: &T, next: &T| {
        let fits = used + width(next) <= room;
        used = width(next) + if fits { used } else { 0 };
        fits
    };
    items.chunk_by(fits).collect()
}
