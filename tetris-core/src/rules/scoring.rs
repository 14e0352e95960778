//! What a lock is worth, and when the level rises.

use super::{LevelUp, Multiplier, Rules};
use crate::piece::Spin;

impl Rules {
    /// The points and attack in the tables for destroying 0–4 rows.
    #[inline]
    pub(crate) fn clear_value(&self, lines: usize, spin: Spin) -> (u64, u32) {
        // A T spans three rows, so a spin never reads a fifth entry.
        let (points, attack) = match spin {
            Spin::None => (self.points[lines], self.attack[lines]),
            Spin::Mini => (self.mini_points[lines.min(3)], self.mini_attack[lines.min(3)]),
            Spin::Full => (self.spin_points[lines.min(3)], self.spin_attack[lines.min(3)]),
        };
        (points.into(), attack.into())
    }

    /// What a perfect clear of 1–4 rows adds.
    pub(crate) fn perfect_bonus(&self, lines: usize, back_to_back: bool) -> u64 {
        match lines {
            4 if back_to_back && self.back_to_back_perfect_points > 0 => {
                self.back_to_back_perfect_points.into()
            }
            _ => self.perfect_points[lines - 1].into(),
        }
    }

    #[inline]
    pub(crate) fn level_multiplier(&self, before: u32, after: u32) -> u64 {
        match self.multiplier {
            Multiplier::Off => 1,
            Multiplier::LevelBefore => before.into(),
            Multiplier::LevelAfterPlusOne => u64::from(after) + 1,
        }
    }

    pub(crate) fn has_back_to_back(&self) -> bool {
        self.back_to_back_percent != 100
            || self.back_to_back_attack > 0
            || self.back_to_back_perfect_points > 0
    }

    pub(crate) fn has_combos(&self) -> bool {
        self.combo_points > 0 || self.combo_attack.as_slice().iter().any(|&attack| attack > 0)
    }

    /// The level of a game that started at `start` and has destroyed `lines` rows.
    pub(crate) fn level(&self, start: u8, lines: u32) -> u32 {
        let levels = u32::from(start.saturating_sub(self.lowest_level)) + 1;
        let levels = match self.level_up {
            LevelUp::Never => return start.into(),
            LevelUp::Lines => levels,
            LevelUp::HeadStart => levels.min(levels.saturating_sub(6).max(10)),
        };
        let rises = (lines / u32::from(self.lines_per_level)).saturating_sub(levels - 1);
        rises.saturating_add(start.into())
    }
}
