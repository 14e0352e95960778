//! Sets a line of text: its order, a font for each character, and each glyph's place.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use ab_glyph::OutlinedGlyph;
use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use unicode_bidi::ParagraphBidiInfo;

use super::font::{Font, GlyphName};
use super::system::SystemFonts;

/// A clock makes new lines for ever, so all are forgotten when there are this many.
const MOST_LINES: usize = 2048;
/// The built-in regular and bold come first among the fonts.
const BUILT_IN: usize = 2;

/// Lengths are in units of the text's size.
#[derive(Default)]
pub struct Line {
    /// Each with its distance from the line's left end, and its height above the baseline.
    pub glyphs: Vec<(GlyphName, f32, f32)>,
    pub width: f32,
}

pub struct Typesetter {
    fonts: Vec<Font>,
    system: SystemFonts,
    /// The font for each character that a built-in font lacks, if the system has one.
    fallbacks: HashMap<char, Option<usize>>,
    /// Regular and bold.
    lines: [HashMap<String, Rc<Line>>; 2],
}

/// Whether a character is drawn by itself from left to right, as in Latin text and the game's symbols.
fn stands_alone(character: char) -> bool {
    matches!(character, ..'\u{300}' | '\u{2010}'..='\u{2027}' | '‹' | '›' | '←'..='\u{27ff}')
}

/// Joiners and variation selectors, which change the characters around them.
fn is_modifier(character: char) -> bool {
    matches!(character, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

impl Typesetter {
    /// Missing characters are looked for in `folder`, or else in the system's font folders.
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self {
            fonts: Font::built_in().into(),
            system: SystemFonts::new(folder),
            fallbacks: HashMap::new(),
            lines: Default::default(),
        }
    }

    pub fn line(&mut self, text: &str, bold: bool) -> Rc<Line> {
        let own = usize::from(bold);
        if let Some(line) = self.lines[own].get(text) {
            return line.clone();
        }
        if self.lines[own].len() >= MOST_LINES {
            self.lines[own].clear();
        }
        let line = Rc::new(self.plain(text, own).unwrap_or_else(|| self.shaped(text, own)));
        self.lines[own].insert(text.into(), line.clone());
        line
    }

    pub fn outline(&self, name: GlyphName, size: i32) -> Option<OutlinedGlyph> {
        self.fonts[name.font].outline(name.glyph, size)
    }

    /// There is no kerning, and all digits are as wide, so a running clock stays still.
    fn plain(&self, text: &str, font: usize) -> Option<Line> {
        let glyphs = text.chars().all(stands_alone).then(|| self.fonts[font].plain_glyphs(text))?;
        let mut line = Line::default();
        for (glyph, advance) in glyphs? {
            line.glyphs.push((GlyphName { font, glyph }, line.width, 0.0));
            line.width += advance;
        }
        Some(line)
    }

    fn shaped(&mut self, text: &str, own: usize) -> Line {
        let mut line = Line::default();
        let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        for run in runs {
            let is_reversed = levels[run.start].is_rtl();
            let mut pieces = self.split_by_font(&text[run], own, is_reversed);
            if is_reversed {
                pieces.reverse();
            }
            for (font, piece) in pieces {
                self.append(&mut line, font, &piece, is_reversed);
            }
        }
        line
    }

    fn split_by_font(&mut self, run: &str, own: usize, is_reversed: bool) -> Vec<(usize, String)> {
        // Arabic letters join only within one font, so one missing letter moves them all.
        let letters = run.chars().filter(|letter| is_reversed && letter.is_alphabetic());
        let joining = letters.map(|letter| self.font_for(letter, own)).find(|&font| font != own);
        let mut pieces: Vec<(usize, String)> = Vec::new();
        for character in run.chars() {
            let font = match pieces.last() {
                Some(&(font, _)) if is_modifier(character) => font,
                _ => self.font_for(character, joining.unwrap_or(own)),
            };
            match pieces.last_mut() {
                Some((last, piece)) if *last == font => piece.push(character),
                _ => pieces.push((font, character.into())),
            }
        }
        pieces
    }

    /// A character that no font has is drawn as the wanted font's empty box.
    fn font_for(&mut self, character: char, wanted: usize) -> usize {
        if let Some(font) = [wanted, 0].into_iter().find(|&font| self.fonts[font].has(character)) {
            return font;
        }
        let fallback = self.fallbacks.entry(character).or_insert_with(|| {
            (BUILT_IN..self.fonts.len()).find(|&font| self.fonts[font].has(character)).or_else(
                || {
                    self.fonts.push(self.system.take(character)?);
                    Some(self.fonts.len() - 1)
                },
            )
        });
        fallback.unwrap_or(wanted)
    }

    fn append(&self, line: &mut Line, font: usize, text: &str, is_reversed: bool) {
        let Font { shaper, unit, .. } = &self.fonts[font];
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(match is_reversed {
            true => Direction::RightToLeft,
            false => Direction::LeftToRight,
        });
        buffer.guess_segment_properties();
        if harfrust::shape(&ShaperFont::new(shaper), &mut buffer, ShapeOptions::new()).is_err() {
            return;
        }
        for (info, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let [x, y, advance] =
                [place.x_offset, place.y_offset, place.x_advance].map(|units| units as f32 * unit);
            line.glyphs.push((GlyphName { font, glyph: info.glyph_id as u16 }, line.width + x, y));
            line.width += advance;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From left to right. The built-in font has Hebrew and Arabic.
    fn glyphs(text: &str) -> Vec<GlyphName> {
        Typesetter::new(None).line(text, false).glyphs.iter().map(|glyph| glyph.0).collect()
    }

    #[test]
    fn hebrew_runs_from_right_to_left_within_a_latin_line() {
        assert_eq!(glyphs("a אב"), [glyphs("a "), glyphs("ב"), glyphs("א")].concat());
    }

    #[test]
    fn arabic_letters_take_their_joined_forms() {
        let [last, middle, first] = ["\u{fe90}", "\u{fe92}", "\u{fe91}"].map(glyphs);
        assert_eq!(glyphs("ببب"), [last, middle, first].concat());
    }
}
