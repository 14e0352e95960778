//! One font's glyphs and measures.
//!
//! Lengths are in lines: a text's size is the height of a line of the built-in font, and every other
//! font is scaled to have the same em.

use std::sync::{Arc, LazyLock};

use ab_glyph::{Font as _, FontRef, GlyphId, OutlinedGlyph};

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
    pub shaper: harfrust::Font,
    /// One of the font's own units, in lines.
    pub unit: f32,
}

/// Whether the built-in font can draw a character. It has no Thai or Korean, for example.
pub fn has_glyph(character: char) -> bool {
    BUILT_IN[1].has(character)
}

/// Whether a font file has an outline for a character. Fonts of coloured pictures have none.
pub fn has_outline(data: &[u8], index: u32, character: char) -> bool {
    FontRef::try_from_slice_and_index(data, index).is_ok_and(|font| {
        let glyph = font.glyph_id(character);
        glyph.0 != 0 && (character.is_whitespace() || font.outline(glyph).is_some())
    })
}

impl Font {
    /// The regular weight, and then the bold.
    pub fn built_in() -> [Self; 2] {
        BUILT_IN.clone()
    }

    /// `None` if the font is damaged.
    pub fn new(data: Data, index: u32) -> Option<Self> {
        let outlines = FontRef::try_from_slice_and_index((*data).as_ref(), index).ok()?;
        let unit = EM / outlines.units_per_em().filter(|_| outlines.height_unscaled() > 0.0)?;
        Some(Self { shaper: harfrust::Font::new(data.clone(), index)?, data, index, unit })
    }

    fn outlines(&self) -> FontRef<'_> {
        FontRef::try_from_slice_and_index((*self.data).as_ref(), self.index)
            .expect("it was parsed when the font was made")
    }

    pub fn has(&self, character: char) -> bool {
        self.outlines().glyph_id(character).0 != 0
    }

    /// Each character's own glyph and its advance, or `None` if one is missing.
    pub fn plain_glyphs(&self, text: &str) -> Option<Vec<(u16, f32)>> {
        let font = self.outlines();
        let glyphs = text.chars().map(|character| font.glyph_id(character));
        glyphs
            .map(|id| (id.0 != 0).then(|| (id.0, font.h_advance_unscaled(id) * self.unit)))
            .collect()
    }

    /// A glyph for lines of `size` pixels. A space has none, and nor has a glyph of an absurd size.
    pub fn outline(&self, glyph: u16, size: i32) -> Option<OutlinedGlyph> {
        let (font, size) = (self.outlines(), size as f32);
        let scale = size * self.unit * font.height_unscaled();
        font.outline_glyph(GlyphId(glyph).with_scale(scale)).filter(|outline| {
            let bounds = outline.px_bounds();
            [bounds.width(), bounds.height()].iter().all(|side| (1.0..8.0 * size).contains(side))
        })
    }
}
