//! A canvas in memory, and the frames that are drawn on it.

use std::path::Path;
use std::sync::{Mutex, MutexGuard};

use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::{Point, Rect};
use sdl2::render::Canvas;
use sdl2::surface::{Surface, SurfaceContext};
use tetris_app::paint::{Picture, Targets};
use tetris_app::settings::WindowSettings;
use tetris_app::theme::Theme;
use tetris_app::view::{Pointer, View};
use tetris_sdl::Renderer;

pub type Colour = [u8; 3];

pub const WELL: Colour = [9, 10, 19];
pub const EDGE: Colour = [68, 77, 120];
pub const RAISED: Colour = [42, 49, 84];
pub const TEXT: Colour = [236, 239, 250];
pub const ACCENT: Colour = [98, 208, 255];
pub const GOLD: Colour = [255, 214, 102];
pub const ALARM: Colour = [255, 99, 99];

/// SDL is not made for several threads.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static SDL: Mutex<()> = Mutex::new(());
    SDL.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

pub struct Screen<'t> {
    canvas: Canvas<Surface<'static>>,
    renderer: Renderer<'t, SurfaceContext<'static>>,
}

impl Screen<'_> {
    pub fn with<T>(size: (u32, u32), work: impl FnOnce(&mut Screen) -> T) -> T {
        Self::with_fonts(size, Path::new("no fonts"), work)
    }

    pub fn with_fonts<T>(size: (u32, u32), fonts: &Path, work: impl FnOnce(&mut Screen) -> T) -> T {
        let surface = Surface::new(size.0, size.1, PixelFormatEnum::RGB888).unwrap();
        let canvas = surface.into_canvas().unwrap();
        let textures = canvas.texture_creator();
        work(&mut Screen { canvas, renderer: Renderer::new(&textures, Some(fonts.into())) })
    }

    pub fn draw(&mut self, picture: Picture) -> Frame {
        let targets = self.renderer.draw(&mut self.canvas, picture).unwrap();
        let pixels = self.canvas.read_pixels(None, PixelFormatEnum::RGB24).unwrap();
        Frame { pixels, area: self.canvas.viewport(), targets }
    }

    pub fn show(&mut self, view: View) -> Frame {
        self.draw(Picture::new(view, WindowSettings::default(), Theme::default()))
    }
}

pub struct Frame {
    pub pixels: Vec<u8>,
    pub area: Rect,
    pub targets: Targets,
}

impl Frame {
    pub fn place_of(&self, click: Pointer) -> Option<Rect> {
        self.targets.place_of(click).map(|it| Rect::new(it.x, it.y, it.w as u32, it.h as u32))
    }

    fn at(&self, point: Point) -> &[u8] {
        &self.pixels[3 * (point.y * self.area.w + point.x) as usize..][..3]
    }

    /// The pixels of exactly this colour in an area.
    pub fn find(&self, colour: Colour, area: Rect) -> Vec<Point> {
        points(area).filter(|&point| self.at(point) == colour).collect()
    }

    pub fn count(&self, colour: Colour, area: Rect) -> usize {
        self.find(colour, area).len()
    }

    /// The smallest rectangle around a colour in an area.
    pub fn bounds(&self, colour: Colour, area: Rect) -> Option<Rect> {
        enclose(self.find(colour, area).into_iter())
    }

    /// The smallest rectangle around all that differs in an area.
    pub fn changes(&self, other: &Self, area: Rect) -> Option<Rect> {
        enclose(points(area).filter(|&point| self.at(point) != other.at(point)))
    }

    /// The most that any channel of any pixel differs in an area.
    pub fn greatest_change(&self, other: &Self, area: Rect) -> u8 {
        let channels = points(area).flat_map(|point| self.at(point).iter().zip(other.at(point)));
        channels.map(|(own, other)| own.abs_diff(*other)).max().unwrap()
    }

    /// One of so many strips of equal width, from the left.
    pub fn strip(&self, index: i32, strips: i32) -> Rect {
        let width = self.area.w / strips;
        Rect::new(index * width, 0, width as u32, self.area.height())
    }
}

fn points(area: Rect) -> impl Iterator<Item = Point> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| (x, y).into()))
}

fn enclose(points: impl Iterator<Item = Point>) -> Option<Rect> {
    points.map(|point| Rect::new(point.x, point.y, 1, 1)).reduce(|all, pixel| all | pixel)
}
