//! Which drill to play, and how.

use anyhow::{Result, ensure};
use tetris_core::Stack;
use tetris_core::rules::Preset;

/// How many levels the perfect-clear drill has.
pub const LEVELS: u32 = 6;

/// The openers that come with the drill: each one's name in an option or a link, its title and its rows.
pub const OPENERS: [(&str, &str, &str); 4] = [
    ("tki", "TKI", "...JJJ....\nL..ZZJS...\nL...ZZSSOO\nLL.IIIISOO"),
    ("pco", "PCO", "LLL.....SS\nLOO....SST\nJOO...ZZTT\nJJJ....ZZT"),
    ("dt", "DT cannon", "....T.....\n...TTTI...\n....SSIZZ.\nOO.SSLIJZZ\nOO.LLLIJJJ"),
    ("grace", "Grace system", "LLLJJJ....\nLZOOSJ....\nZZOOSS....\nZIIIIS...."),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrillKind {
    Finesse,
    Perfect,
    Opener,
}

impl DrillKind {
    pub const ALL: [Self; 3] = [Self::Finesse, Self::Perfect, Self::Opener];

    /// Its name in an option, a link and drills.json.
    pub fn name(self) -> &'static str {
        ["finesse", "perfect", "opener"][self as usize]
    }

    /// What it asks, in a line.
    pub fn about(self) -> &'static str {
        match self {
            Self::Finesse => "Reach each target with the fewest keys",
            Self::Perfect => "Clear the whole board; there is always a way",
            Self::Opener => "Build a setup from bags that allow it",
        }
    }
}

#[derive(Clone, Debug)]
pub struct DrillChoice {
    pub kind: DrillKind,
    /// Without one, it is `guideline`.
    pub preset: Option<Preset>,
    /// Without one, each run draws its own.
    pub seed: Option<u64>,
    /// Of perfect clears. Without one, it is the level that the player has reached.
    pub level: Option<u32>,
    /// Its place in [`OPENERS`]. With neither this nor `setups`, it is the first.
    pub opener: Option<usize>,
    /// The player's own openers. Each round deals one.
    pub setups: Vec<Stack>,
    /// Whether an opener's mirror image counts too.
    pub mirror: bool,
}

impl DrillChoice {
    pub fn new(kind: DrillKind) -> Self {
        let setups = Vec::new();
        Self { kind, preset: None, seed: None, level: None, opener: None, setups, mirror: false }
    }

    /// As the menus start it: under `league` if that is the preset in use.
    pub(crate) fn in_menu(kind: DrillKind, preset: Option<Preset>) -> Self {
        Self { preset: preset.filter(|&preset| preset == Preset::League), ..Self::new(kind) }
    }

    pub(super) fn check(&self) -> Result<()> {
        ensure!(
            matches!(self.preset, None | Some(Preset::Guideline | Preset::League)),
            "a drill's preset is guideline or league"
        );
        if let Some(level) = self.level {
            ensure!(self.kind == DrillKind::Perfect, "only the perfect drill has levels");
            ensure!(
                (1..=LEVELS).contains(&level),
                "the drill has levels 1 to {LEVELS}, not {level}"
            );
        }
        let (is_named, is_drawn) = (self.opener.is_some(), !self.setups.is_empty());
        ensure!(
            self.kind == DrillKind::Opener || !(is_named || is_drawn || self.mirror),
            "only the opener drill takes a board, an opener or a mirror"
        );
        ensure!(!(is_named && is_drawn), "give an opener's name or a board, but not both");
        Ok(())
    }
}
