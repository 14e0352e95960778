//! What a lock is worth.

use super::declarations::Rules;
use super::options::Multiplier;
use crate::action::Turn;
use crate::spin::Spin;

impl Rules {
    /// The points and attack in the tables for destroying 0–4 rows.
    #[inline]
    pub(crate) fn clear_value(&self, lines: usize, spin: Spin) -> (u64, u32) {
        // Four rows are worth the same with a spin as without.
        let (points, attack) = match if lines == 4 { Spin::None } else { spin } {
            Spin::None => (self.scoring.points[lines], self.versus.attack[lines]),
            Spin::Mini => (self.scoring.mini_points[lines], self.versus.mini_attack[lines]),
            Spin::Full => (self.scoring.spin_points[lines], self.versus.spin_attack[lines]),
        };
        (points.into(), attack.into())
    }

    /// What a perfect clear of 1–4 rows adds.
    pub(crate) fn perfect_bonus(&self, lines: usize, back_to_back: bool) -> u64 {
        match lines {
            4 if back_to_back && self.scoring.back_to_back_perfect_points > 0 => {
                self.scoring.back_to_back_perfect_points.into()
            }
            _ => self.scoring.perfect_points[lines - 1].into(),
        }
    }

    #[inline]
    pub(crate) fn level_multiplier(&self, before: u32, after: u32) -> u64 {
        match self.scoring.multiplier {
            Multiplier::Off => 1,
            Multiplier::LevelBefore => before.into(),
            Multiplier::LevelAfterPlusOne => u64::from(after) + 1,
        }
    }

    pub(crate) fn has_back_to_back(&self) -> bool {
        self.scoring.back_to_back_percent != 100
            || self.versus.back_to_back_attack > 0
            || self.counts_chain()
            || self.scoring.back_to_back_perfect_points > 0
    }

    /// Whether the length of a back-to-back chain makes any difference.
    #[inline]
    pub(crate) fn counts_chain(&self) -> bool {
        self.surge_chain() > 0 || self.growing_back_to_back()
    }

    /// Whether one lock's attack can come in several batches.
    pub(crate) fn splits_attack(&self) -> bool {
        self.surge_chain() > 0 || self.perfect_extra_attack() > 0
    }

    /// Whether a T-spin by this turn's last kick is always full.
    #[inline]
    pub(crate) fn rewards_last_kick(&self, turn: Turn, from: u8) -> bool {
        !self.strict_last_kick() || (turn != Turn::Half && from.is_multiple_of(2))
    }

    pub(crate) fn has_combos(&self) -> bool {
        self.scoring.combo_points > 0
            || self.multiplied_combos()
            || self.versus.combo_attack.as_slice().iter().any(|&attack| attack > 0)
    }
}
