//! Scoring: the running totals, and what each lock adds to them.

use super::lock::Lock;
use crate::checksum::{Checksum, Tag};
use crate::rules::Rules;
use crate::spin::Spin;

/// The running totals, and what a clear inherits from those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tally {
    pub(crate) score: u64,
    pub(crate) lines: u32,
    pub(crate) level: u32,
    /// How many of the latest locks cleared rows.
    pub(crate) streak: u32,
    pub(crate) start_level: u16,
    /// Whether the latest clear was difficult.
    pub(crate) difficult: bool,
}

impl Tally {
    #[inline]
    pub(crate) fn new(start_level: u16) -> Self {
        let level = start_level.into();
        Self { score: 0, lines: 0, level, streak: 0, start_level, difficult: false }
    }

    #[inline]
    pub(crate) fn add_points(&mut self, points: u64) {
        self.score = self.score.saturating_add(points);
    }

    /// Scores a lock that cleared no row, and fills in its points and attack.
    #[inline(always)]
    pub(super) fn score_plain_lock(&mut self, rules: &Rules, lock: &mut Lock) {
        let (points, attack) = rules.clear_value(0, lock.spin);
        if points > 0 {
            lock.points = points * rules.level_multiplier(self.level, self.level);
            self.add_points(lock.points);
        }
        lock.attack = attack;
        self.streak = 0;
    }

    /// Scores a lock that cleared `lock.rows`, and fills in the rest of it.
    #[inline(always)]
    pub(super) fn score_clear(&mut self, rules: &Rules, lock: &mut Lock) {
        let lines = lock.rows.len();
        let difficult = lines == 4 || lock.spin != Spin::None;
        lock.lines = lines as u8;
        lock.back_to_back = difficult && self.difficult && rules.has_back_to_back();
        lock.combo = if rules.has_combos() { self.streak } else { 0 };

        let (mut points, mut attack) = rules.clear_value(lines, lock.spin);
        if lock.back_to_back {
            points = points * u64::from(rules.back_to_back_percent()) / 100;
            attack += u32::from(rules.back_to_back_attack());
        }
        points += u64::from(lock.combo) * u64::from(rules.combo_points());
        attack += u32::from(rules.versus.combo_attack.get(lock.combo as usize));
        if lock.perfect_clear {
            points += rules.perfect_bonus(lines, lock.back_to_back);
            attack =
                if rules.perfect_attack() > 0 { rules.perfect_attack().into() } else { attack };
        }

        let level_before = self.level;
        self.lines = self.lines.saturating_add(lines as u32);
        self.level = self.level.max(self.earned_level(rules));
        self.streak = self.streak.saturating_add(1);
        self.difficult = difficult;
        lock.points = points.saturating_mul(rules.level_multiplier(level_before, self.level));
        lock.attack = attack;
        self.add_points(lock.points);
    }

    /// The level that the rows so far have earned. A level that an edit has set below the start counts
    /// as the start.
    #[inline]
    fn earned_level(&self, rules: &Rules) -> u32 {
        rules.level_for(self.level.min(self.start_level.into()), self.lines)
    }

    /// What later clears inherit, as one number.
    #[inline]
    pub(super) fn key(&self) -> u64 {
        let Self { score: _, lines: _, level: _, streak, start_level: _, difficult } = *self;
        u64::from(streak) << 1 | u64::from(difficult)
    }

    /// The level, if it does not follow from the start level and the rows.
    pub(crate) fn unusual_level(&self, rules: &Rules) -> Option<u32> {
        Some(self.level)
            .filter(|&level| level != rules.level_for(self.start_level.into(), self.lines))
    }

    pub(crate) fn add_to(&self, rules: &Rules, sum: &mut Checksum) {
        let Self { score, lines, level: _, streak, start_level, difficult } = *self;
        sum.add([score, lines.into(), start_level.into(), streak.into(), difficult.into()]);
        sum.add_tagged(
            Tag::Level,
            [self.unusual_level(rules).map_or(0, |level| u64::from(level) + 1)],
        );
    }
}
