//! When the level rises.

use core::ops::RangeInclusive;

use super::declarations::Rules;
use super::options::LevelUp;

impl Rules {
    /// The levels at which a game may start. The first is the default.
    pub fn start_levels(&self) -> RangeInclusive<u32> {
        self.lowest_level().into()..=self.highest_start_level().into()
    }

    /// Whether an edit can set this level.
    pub(crate) fn can_be_set_to(&self, level: u32) -> bool {
        self.has_level(level)
    }

    /// Whether a game can be at this level.
    pub(crate) fn has_level(&self, level: u32) -> bool {
        level >= self.lowest_level().into()
    }

    /// The level that `lines` rows earn, in a game that started at level `start`.
    pub(crate) fn level_for(&self, start: u32, lines: u32) -> u32 {
        let levels_to_catch_up = start.saturating_sub(self.lowest_level().into()) + 1;
        // The level first rises after this many levels' worth of rows.
        let first_rise = match self.level_up() {
            LevelUp::Never => return start,
            LevelUp::Lines => levels_to_catch_up,
            // Up to six levels' worth is forgiven, but never so that fewer than ten are left.
            LevelUp::HeadStart => {
                levels_to_catch_up.min(levels_to_catch_up.saturating_sub(6).max(10))
            }
        };
        let rises = (lines / u32::from(self.lines_per_level())).saturating_sub(first_rise - 1);
        rises.saturating_add(start)
    }
}
