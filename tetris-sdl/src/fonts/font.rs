//! One font's glyphs and measures.
//!
//! Lengths are in lines: a text's size is the height of a line of the built-in font, and every other
//! font is scaled to have the same em.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, LazyLock};

use ab_glyph::{Font as _, FontRef, GlyphId, OutlinedGlyph};
use rustybuzz::{Direction, UnicodeBuffer};

/// The built-in font's em, in lines.
const EM: f32 = 2048.0 / 2384.0;

static BUILT_IN: LazyLock<[Font; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|data| Font::new(Arc::new(data), 0).expect("the built-in fonts are valid"))
});

type Data = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// A font's place among the fonts in use, and a glyph's place in that font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphName {
    pub(super) font: usize,
    pub(super) glyph: u16,
}

#[derive(Clone)]
pub struct Font {
    data: Data,
    /// Its place in a file of several fonts.
    index: u32,

    /// One of the font's own units, in lines.
    unit: f32,
}

/// A glyph that has been fitted to its neighbours.
pub struct Shaped {
    pub glyph: u16,
    /// From the pen, rightwards and upwards.
    pub offset: (f32, f32),
    pub advance: f32,
}

/// The font crates have assertions that a damaged file can fail. That must cost a letter, not a game.
fn guarded<T>(read: impl FnOnce() -> Option<T>) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(read)).ok()?
}

/// Whether the built-in font can draw a character. It has no Thai or Korean, for example.
pub fn has_glyph(character: char) -> bool {
    BUILT_IN[1].has(character)
}

/// Whether a font file has an outline for a character. Fonts of coloured pictures have none.
pub fn has_outline(data: &[u8], index: u32, character: char) -> bool {
    let found = guarded(|| {
        let font = FontRef::try_from_slice_and_index(data, index).ok()?;
        let glyph = font.glyph_id(character);
        Some(glyph.0 != 0 && (character.is_whitespace() || font.outline(glyph).is_some()))
    });
    found == Some(true)
}

impl Font {
    /// The regular weight, and then the bold.
    pub fn built_in() -> [Self; 2] {
        BUILT_IN.clone()
    }

    /// `None` if the font is damaged.
    pub fn new(data: Data, index: u32) -> Option<Self> {
        guarded(|| {
            let outlines = FontRef::try_from_slice_and_index((*data).as_ref(), index).ok()?;
            let unit = EM / outlines.units_per_em().filter(|_| outlines.height_unscaled() > 0.0)?;
            Some(Self { data, index, unit })
        })
    }

    fn outlines(&self) -> FontRef<'_> {
        FontRef::try_from_slice_and_index((*self.data).as_ref(), self.index)
            .expect("it was parsed when the font was made")
    }

    pub fn has(&self, character: char) -> bool {
        guarded(|| Some(self.outlines().glyph_id(character).0)).is_some_and(|glyph| glyph != 0)
    }

    /// Each character's own glyph, or `None` if one is missing.
    pub fn plain_glyphs(&self, text: &str) -> Option<Vec<Shaped>> {
        let font = self.outlines();
        let plain = |character| {
            let id = font.glyph_id(character);
            let advance = font.h_advance_unscaled(id) * self.unit;
            (id.0 != 0).then_some(Shaped { glyph: id.0, offset: (0.0, 0.0), advance })
        };
        text.chars().map(plain).collect()
    }

    /// The glyphs, from left to right, of text that runs one way.
    pub fn shape(&self, text: &str, is_reversed: bool) -> Vec<Shaped> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(if is_reversed {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        let face = || rustybuzz::Face::from_slice((*self.data).as_ref(), self.index);
        let Some(buffer) = guarded(|| Some(rustybuzz::shape(&face()?, &[], buffer))) else {
            return Vec::new();
        };
        let length = |units: i32| units as f32 * self.unit;
        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        let shaped = glyphs.map(|(info, place)| Shaped {
            glyph: info.glyph_id as u16,
            offset: (length(place.x_offset), length(place.y_offset)),
            advance: length(place.x_advance),
        });
        shaped.collect()
    }

    /// A glyph for lines of `size` pixels. A space has none, and nor has a glyph of an absurd size.
    pub fn outline(&self, glyph: u16, size: i32) -> Option<OutlinedGlyph> {
        let (font, size) = (self.outlines(), size as f32);
        let scale = size * self.unit * font.height_unscaled();
        guarded(|| font.outline_glyph(GlyphId(glyph).with_scale(scale))).filter(|outline| {
            let bounds = outline.px_bounds();
            [bounds.width(), bounds.height()].iter().all(|side| (1.0..8.0 * size).contains(side))
        })
    }
}
