//! Sets a line of text: its order, a font for each character, and each glyph's place.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use ab_glyph::OutlinedGlyph;

use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};

use super::font::{Font, GlyphName, Shaped};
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

impl Line {
    fn append(&mut self, font: usize, glyphs: Vec<Shaped>) {
        for Shaped { glyph, offset: (x, y), advance } in glyphs {
            self.glyphs.push((GlyphName { font, glyph }, self.width + x, y));
            self.width += advance;
        }
    }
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

/// `None` for what scripts share, such as spaces, digits and accents.
fn script(character: char) -> Option<Script> {
    Some(character.script())
        .filter(|it| !matches!(it, Script::Common | Script::Inherited | Script::Unknown))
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
        line.append(font, glyphs?);
        Some(line)
    }

    fn shaped(&mut self, text: &str, own: usize) -> Line {
        let mut line = Line::default();
        let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        for run in runs {
            let is_reversed = levels[run.start].is_rtl();
            let mut pieces = self.split(&text[run], own, is_reversed);
            if is_reversed {
                pieces.reverse();
            }
            for (font, piece) in pieces {
                line.append(font, self.fonts[font].shape(&piece, is_reversed));
            }
        }
        line
    }

    /// Pieces that each have one font and one script.
    fn split(&mut self, run: &str, own: usize, is_reversed: bool) -> Vec<(usize, String)> {
        // Arabic letters join only within one font, so one missing letter moves them all.
        let letters = run.chars().filter(|letter| is_reversed && letter.is_alphabetic());
        let joining = letters.map(|letter| self.font_for(letter, own)).find(|&font| font != own);
        let mut pieces: Vec<(usize, String)> = Vec::new();
        let mut latest_script = None;
        for character in run.chars() {
            let is_new_script = script(character)
                .is_some_and(|new| latest_script.replace(new).is_some_and(|old| old != new));
            let font = match pieces.last() {
                Some(&(font, _)) if is_modifier(character) => font,
                _ => self.font_for(character, joining.unwrap_or(own)),
            };
            match pieces.last_mut() {
                Some((last, piece)) if *last == font && !is_new_script => piece.push(character),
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
        assert_eq!(glyphs("א ببب"), [glyphs("ببب"), glyphs(" "), glyphs("א")].concat());
    }
}
