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
    /// What a click here means.
    pub(super) fn at(&self, point: Point) -> Option<Pointer> {
        self.places.iter().rfind(|(place, _)| place.contains(point)).map(|target| target.1)
    }

    /// Where a click has this meaning.
    pub fn place_of(&self, click: Pointer) -> Option<Rect> {
        self.places.iter().find(|target| target.1 == click).map(|target| target.0)
    }
}
