//! What a search found.

use super::plane::Plane;

/// Sixteen rows of each of four sets, at four rows a word.
type Band = [[u64; 4]; 4];

/// Up to four sets of places, and how many there are. A low stack leaves the upper bands unwritten.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "there is no heap, and the point is to write less")]
pub(in crate::placement) enum Places {
    None,
    Low(u16, [Band; 1]),
    Tall(u16, [Band; 3]),
}

impl Places {
    #[inline(always)]
    pub(super) fn of<P: Plane>(sets: &[P; 4]) -> Self {
        if P::ROWS <= 16 {
            let (count, bands) = bands(sets);
            Self::Low(count, bands)
        } else {
            let (count, bands) = bands(sets);
            Self::Tall(count, bands)
        }
    }

    #[inline]
    pub(in crate::placement) fn count(&self) -> usize {
        match *self {
            Self::None => 0,
            Self::Low(count, _) | Self::Tall(count, _) => count.into(),
        }
    }

    #[inline]
    pub(in crate::placement) fn words(&self) -> &[u64] {
        let bands: &[Band] = match self {
            Self::None => &[],
            Self::Low(_, bands) => bands,
            Self::Tall(_, bands) => bands,
        };
        bands.as_flattened().as_flattened()
    }

    /// The set that one of the words belongs to, and its first row.
    #[inline]
    pub(in crate::placement) fn locate(word: usize) -> (usize, i8) {
        (word / 4 % 4, (word / 16 * 16 + word % 4 * 4) as i8)
    }
}

#[inline(always)]
fn bands<P: Plane, const BANDS: usize>(sets: &[P; 4]) -> (u16, [Band; BANDS]) {
    let (mut count, mut bands) = (0, [Band::default(); BANDS]);
    for (index, band) in bands.iter_mut().take(usize::from(P::ROWS / 16)).enumerate() {
        *band =
            [sets[0].band(index), sets[1].band(index), sets[2].band(index), sets[3].band(index)];
        for word in band.as_flattened() {
            count += word.count_ones();
        }
    }
    (count as u16, bands)
}
