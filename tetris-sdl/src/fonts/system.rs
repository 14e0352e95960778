//! Finds a font on this computer that has a character.

use std::path::PathBuf;
use std::sync::Arc;

use fontdb::{Database, FaceInfo, ID, Stretch, Style, Weight};

use super::font::{Font, has_outline};

/// It reads nothing until it is first asked.
pub struct SystemFonts {
    /// Where to look instead of the system's own folders.
    folder: Option<PathBuf>,
    /// The fonts that have not been handed out, with the best suited first.
    catalogue: Option<(Database, Vec<ID>)>,
}

impl SystemFonts {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, catalogue: None }
    }

    /// The best suited font that has the character. No font is given twice.
    pub fn take(&mut self, character: char) -> Option<Font> {
        let (database, order) = self.catalogue.get_or_insert_with(|| catalogue(&self.folder));
        let (place, font) = order.iter().enumerate().find_map(|(place, &id)| {
            // The file is copied, so that nothing that later happens to it can matter.
            let font = database.with_face_data(id, |data, index| {
                has_outline(data, index, character)
                    .then(|| Font::new(Arc::new(data.to_vec()), index))?
            });
            Some((place, font??))
        })?;
        order.remove(place);
        Some(font)
    }
}

fn catalogue(folder: &Option<PathBuf>) -> (Database, Vec<ID>) {
    let mut database = Database::new();
    match folder {
        Some(folder) => database.load_fonts_dir(folder),
        None => database.load_system_fonts(),
    }
    // macOS has a font that draws a box for every character.
    let mut faces: Vec<_> =
        database.faces().filter(|face| !face.post_script_name.contains("LastResort")).collect();
    let region = han_region(&std::env::var("LANG").unwrap_or_default());
    faces.sort_by_cached_key(|face| (mismatch(face, region), face.post_script_name.clone()));
    let order = faces.iter().map(|face| face.id).collect();
    (database, order)
}

/// How far a font is from an upright sans serif of the region, with the largest difference first.
fn mismatch(face: &FaceInfo, region: &str) -> impl Ord + use<> {
    let family = face.families.first().map_or("", |(name, _)| name);
    let is_sans = ["Sans", "Gothic", "Hei", "PingFang", "UI"].iter().any(|&w| family.contains(w));
    (
        face.style != Style::Normal,
        face.weight.0.abs_diff(Weight::NORMAL.0),
        face.stretch != Stretch::Normal,
        !is_sans,
        face.monospaced || family.contains("Mono"),
        !family.ends_with(region),
    )
}

/// Chinese characters differ a little between regions, and a font's name ends with its region.
fn han_region(language: &str) -> &'static str {
    let regions = [("ja", " JP"), ("ko", " KR"), ("zh_TW", " TC"), ("zh_HK", " HK")];
    regions.into_iter().find(|(start, _)| language.starts_with(start)).map_or(" SC", |pair| pair.1)
}
