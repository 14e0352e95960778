//! Scoring: the running totals, and what each lock adds to them.

use super::attack::{self, Circumstances};
use super::lock_result::Lock;
use crate::checksum::{Checksum, Tag};
use crate::rules::{LevelUp, Rules};
use crate::spin::Spin;

/// The running totals, and what a clear inherits from those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tally {
    pub(crate) score: u64,
    pub(crate) lines: u32,
    pub(crate) level: u32,
    /// How many locks in a row have just cleared rows. The public API calls it the combo.
    pub(crate) streak: u32,
    pub(crate) start_level: u16,
    /// How many of the latest clears were difficult. It counts past 1 only under rules with a surge.
    pub(crate) chain: u16,
    /// Under `level_points`, the arcade's combo multiplier less 1. A clear of n rows adds 2n - 2 to
    /// it.
    pub(crate) combo_bonus: u16,
    /// The rows sent during the opener, and how many of its locks are left.
    pub(crate) opener_sent: u16,
    pub(crate) opener_left: u8,
}

impl Tally {
    #[inline]
    pub(crate) fn new(rules: &Rules, start_level: u16) -> Self {
        Self {
            score: 0,
            lines: 0,
            level: start_level.into(),
            streak: 0,
            start_level,
            chain: 0,
            combo_bonus: 0,
            opener_sent: 0,
            opener_left: rules.opener_locks(),
        }
    }

    #[inline]
    pub(crate) fn add_points(&mut self, points: u64) {
        self.score = self.score.saturating_add(points);
    }

    /// Scores a lock that cleared no row, and fills in its points and attack.
    #[inline]
    pub(super) fn score_plain_lock(&mut self, rules: &Rules, lock: &mut Lock) {
        // Naming the usual case saves a look in a table of tables.
        let (points, attack) = if lock.spin == Spin::None {
            rules.clear_value(0, Spin::None)
        } else {
            rules.clear_value(0, lock.spin)
        };
        if points > 0 {
            lock.points = points * rules.level_multiplier(self.level, self.level);
            self.add_points(lock.points);
        }
        lock.attack = attack;
        self.end_streak();
    }

    #[inline]
    pub(super) fn end_streak(&mut self) {
        (self.streak, self.combo_bonus) = (0, 0);
    }

    /// Scores a lock that cleared `lock.rows`, and fills in the rest of it.
    #[inline(never)]
    pub(super) fn score_clear(
        &mut self,
        rules: &Rules,
        lock: &mut Lock,
        cleared_garbage: bool,
        boost: u16,
    ) {
        let lines = lock.rows.len();
        let is_difficult = lines == 4
            || lock.spin != Spin::None
            || (lock.perfect_clear && rules.perfect_is_difficult());
        lock.lines = lines as u8;
        lock.back_to_back = is_difficult && self.chain > 0 && rules.has_back_to_back();
        lock.combo = if rules.has_combos() { self.streak } else { 0 };
        let now = Circumstances { chain: self.chain, is_difficult, cleared_garbage, boost };
        attack::fill_in(rules, lock, now);

        let level_before = self.level;
        self.add_lines(rules, lock.lines());
        self.streak = self.streak.saturating_add(1);
        self.chain = match is_difficult {
            true if rules.counts_chain() => self.chain.saturating_add(1),
            is_difficult => is_difficult.into(),
        };
        lock.points = table_points(rules, lock)
            .saturating_mul(rules.level_multiplier(level_before, self.level));
        if rules.level_points() {
            self.combo_bonus = self.combo_bonus.saturating_add(2 * lines as u16 - 2);
            let quarter = (u64::from(level_before) + lines as u64).div_ceil(4);
            lock.points = lock.points.saturating_add(quarter * self.level_points_factor(lock));
        }
        self.add_points(lock.points);
    }

    /// Under `level_points`, a clear scores (level + rows) / 4, rounded up, plus the rows that it
    /// was soft dropped. This is what that sum is multiplied by: the rows, the combo, and 4 for a
    /// perfect clear.
    #[inline]
    pub(crate) fn level_points_factor(&self, lock: &Lock) -> u64 {
        u64::from(lock.lines())
            * (u64::from(self.combo_bonus) + 1)
            * if lock.perfect_clear { 4 } else { 1 }
    }

    /// Counts rows that have been cleared, which may raise the level.
    #[inline]
    pub(crate) fn add_lines(&mut self, rules: &Rules, lines: u32) {
        self.lines = self.lines.saturating_add(lines);
        self.level = match rules.level_up() {
            LevelUp::Pieces => self.level.saturating_add(lines).min(rules.top_level()),
            // A level that an edit has set below the start counts as the start.
            LevelUp::Never | LevelUp::Lines | LevelUp::HeadStart => {
                self.level.max(rules.level_for(self.level.min(self.start_level.into()), self.lines))
            }
        };
    }

    /// A piece is about to enter after a lock. Returns whether that has raised the level.
    #[inline]
    pub(crate) fn count_piece(&mut self, rules: &Rules) -> bool {
        let rises = rules.level_up() == LevelUp::Pieces && self.level < rules.stop_from(self.level);
        if rises {
            self.level += 1;
        }
        rises
    }

    /// Sets one batch of a lock's attack against the rows that wait. Returns the rows that it cancels,
    /// and those that it sends.
    pub(crate) fn spend_attack(&mut self, batch: u32, waiting: u32) -> (u32, u32) {
        let sent = batch.saturating_sub(waiting);
        let cancels_double = self.opener_left > 0 && waiting >= self.opener_sent.into();
        if self.opener_left > 0 {
            self.opener_sent = self.opener_sent.saturating_add(sent.try_into().unwrap_or(u16::MAX));
        }
        (waiting.min(if cancels_double { 2 * batch } else { batch }), sent)
    }

    /// Counts a lock towards the end of the opener. Call it after the lock's attack has been spent.
    #[inline]
    pub(crate) fn end_lock(&mut self) {
        if self.opener_left > 0 {
            self.opener_left -= 1;
            self.opener_sent = if self.opener_left > 0 { self.opener_sent } else { 0 };
        }
    }

    /// The combo, the chain and the opener, packed into two numbers for a position's key.
    #[inline]
    pub(super) fn key(&self) -> [u64; 2] {
        let Self {
            score: _,
            lines: _,
            level: _,
            streak,
            start_level: _,
            chain,
            combo_bonus,
            opener_sent,
            opener_left,
        } = *self;
        [
            u64::from(streak) << 32 | u64::from(chain) << 16 | u64::from(combo_bonus),
            u64::from(opener_sent) << 8 | u64::from(opener_left),
        ]
    }

    /// The level, if it does not follow from the start level and the rows.
    pub(crate) fn unusual_level(&self, rules: &Rules) -> Option<u32> {
        Some(self.level)
            .filter(|&level| level != rules.level_for(self.start_level.into(), self.lines))
    }

    pub(crate) fn add_to(&self, rules: &Rules, sum: &mut Checksum) {
        // What is left of the opener follows from the count of pieces.
        let Self {
            score,
            lines,
            level: _,
            streak,
            start_level,
            chain,
            combo_bonus,
            opener_sent,
            opener_left: _,
        } = *self;
        sum.add([score, lines.into(), start_level.into(), streak.into(), chain.min(1).into()]);
        sum.add_tagged(
            Tag::Level,
            [self.unusual_level(rules).map_or(0, |level| u64::from(level) + 1)],
        );
        sum.add_tagged(Tag::Chain, [chain.saturating_sub(1).into()]);
        sum.add_tagged(Tag::ComboBonus, [combo_bonus.into()]);
        sum.add_tagged(Tag::Opener, [opener_sent.into()]);
    }
}

/// A clear's points from the rules' tables, before they are multiplied by the level.
#[inline]
fn table_points(rules: &Rules, lock: &Lock) -> u64 {
    let mut points = rules.clear_value(lock.lines.into(), lock.spin).0;
    if lock.back_to_back {
        points = points * u64::from(rules.back_to_back_percent()) / 100;
    }
    points += u64::from(lock.combo) * u64::from(rules.combo_points());
    if lock.perfect_clear {
        points += rules.perfect_bonus(lock.lines.into(), lock.back_to_back);
    }
    points
}
