//! What a search found.

use super::plane::Plane;
use super::unroll::for_each;

/// Sixteen rows of each of four sets, at four rows a word.
type Band = [[u64; 4]; 4];

/// The resting places of each of a piece's outlines, and how many there are. `cornered` has every one
/// that could be a spin. A window leaves most of this unwritten.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "there is no heap, and the point is to write less")]
pub(in crate::placement) enum Places {
    None,
    Window { count: u16, floor: u8, resting: [Band; 1], cornered: [Band; 1] },
    Whole { count: u16, resting: [Band; 3], cornered: [Band; 3] },
}

impl Places {
    #[inline(always)]
    pub(super) fn of<P: Plane>(resting: &[P; 4], cornered: &[P; 4], floor: u8) -> Self {
        let count = P::count(*resting) as u16;
        if const { P::ROWS == 16 } {
            Self::Window { count, floor, resting: bands(resting), cornered: bands(cornered) }
        } else {
            Self::Whole { count, resting: bands(resting), cornered: bands(cornered) }
        }
    }

    #[inline]
    pub(in crate::placement) fn count(&self) -> usize {
        match *self {
            Self::None => 0,
            Self::Window { count, .. } | Self::Whole { count, .. } => count.into(),
        }
    }

    /// The row at which the sets begin, and the words of the resting and the cornered places.
    #[inline(always)]
    pub(in crate::placement) fn words(&self) -> (u8, &[u64], &[u64]) {
        let (floor, resting, cornered): (_, &[Band], &[Band]) = match self {
            Self::None => (0, &[], &[]),
            Self::Window { floor, resting, cornered, .. } => (*floor, resting, cornered),
            Self::Whole { resting, cornered, .. } => (0, resting, cornered),
        };
        (floor, resting.as_flattened().as_flattened(), cornered.as_flattened().as_flattened())
    }

    /// The set that one of the words belongs to, and how many rows of that set come before it.
    #[inline(always)]
    pub(in crate::placement) fn locate(word: usize) -> (usize, u32) {
        (word / 4 % 4, (word / 16 * 16 + word % 4 * 4) as u32)
    }
}

#[inline(always)]
fn bands<P: Plane, const BANDS: usize>(sets: &[P; 4]) -> [Band; BANDS] {
    let mut bands = [Band::default(); BANDS];
    for_each!(true, set in [0, 1, 2, 3] {
        let mut words = [[0; 4]; BANDS];
        sets[set].store(words.as_flattened_mut());
        for band in 0..BANDS {
            bands[band][set] = words[band];
        }
    });
    bands
}
