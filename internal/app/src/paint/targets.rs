//! What can be clicked in a frame, and where it is.

use super::{Point, Rect};
use crate::view::Pointer;

/// Places are in the frame's pixels.
#[derive(Clone, Debug, Default)]
pub struct Targets {
    pub(super) size: (i32, i32),
    /// A later one lies over an earlier one.
    pub(super) places: Vec<(Rect, Pointer)>,
}

impl Targets {
    /// For a frontend that lays out a view itself.
    pub fn new(size: (i32, i32), places: Vec<(Rect, Pointer)>) -> Self {
        Self { size, places }
    }

    /// What a click here means.
    pub(super) fn at(&self, point: Point) -> Option<Pointer> {
        Some(match *self.places.iter().rfind(|(place, _)| place.contains(point))? {
            (bar, Pointer::Seek(_)) => {
                Pointer::Seek(((point.0 - bar.x) * 1000 / (bar.w - 1).max(1)) as u16)
            }
            (_, click) => click,
        })
    }

    /// Where a click has this meaning. A replay's whole bar is that of `Seek(0)`.
    pub fn place_of(&self, click: Pointer) -> Option<Rect> {
        self.places.iter().find(|target| target.1 == click).map(|target| target.0)
    }
}
