//! What can be clicked in a frame, and where it is.

use sdl2::rect::{Point, Rect};
use tetris_app::view::Pointer;

/// Places are in the frame's pixels.
#[derive(Clone, Debug, Default)]
pub struct Targets {
    size: (u32, u32),
    /// A later one lies over an earlier one.
    places: Vec<(Rect, Pointer)>,
}

impl Targets {
    pub(crate) fn new(size: (u32, u32)) -> Self {
        Self { size, places: Vec::new() }
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        self.size
    }

    pub(crate) fn add(&mut self, place: Rect, click: Pointer) {
        self.places.push((place, click));
    }

    pub(crate) fn clear(&mut self) {
        self.places.clear();
    }

    /// What a click here means.
    pub(crate) fn at(&self, point: Point) -> Option<Pointer> {
        self.places.iter().rfind(|(place, _)| place.contains_point(point)).map(|target| target.1)
    }

    /// Where a click has this meaning.
    pub fn place_of(&self, click: Pointer) -> Option<Rect> {
        self.places.iter().find(|target| target.1 == click).map(|target| target.0)
    }
}
