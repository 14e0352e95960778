//! All that can follow a group at each stage of a beat.

use super::beats::Beats;
use super::falling::Falling;
use super::field::Field;
use super::group::{Group, Stage};
use super::opening::Start;
use crate::action::Turn;
use crate::placement::LastMove;
use crate::rules::{Buttons, Locking, Rules, SoftDrop};

/// What the player does in one stage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Nothing,
    Shift,
    Turn(Turn, LastMove),
    /// Soft drops, by this many rows.
    Lower(u8),
}

impl Step {
    /// The piece's last movement after a shift or a turn.
    #[inline(always)]
    pub(super) fn last_move(self) -> Option<LastMove> {
        match self {
            Self::Shift => Some(LastMove::Other),
            Self::Turn(_, last_move) => Some(last_move),
            Self::Nothing | Self::Lower(_) => None,
        }
    }
}

/// Which routes a search follows. Each finds only real ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// The first to reach each place. It never waits, and soft drops go all the way.
    Quick,
    /// The first to reach each place, with a stop in any row on the way down.
    Wide,
    /// All that could lead anywhere new.
    Exact,
}

/// Whether a beat may carry soft drops.
pub(super) fn has_soft_drops(rules: &Rules, has_gravity: bool) -> bool {
    rules.buttons() == Buttons::Immediate || !has_gravity
}

pub(super) struct Steps<'a> {
    pub(super) field: Field<'a>,
    pub(super) falling: Falling<'a>,
    pub(super) beats: Beats,
    pub(super) has_soft_drops: bool,
    /// Whether a soft drop restarts gravity's timer.
    pub(super) soft_drop_restarts: bool,
    /// Whether the piece lands between any two beats, and then lasts as long as it has resets and moves
    /// on each. Its timers make no difference then, but for the count of resets.
    pub(super) only_resets_count: bool,
}

impl<'a> Steps<'a> {
    pub(super) fn new(rules: &'a Rules, start: &'a Start) -> Self {
        let (opening, gap) = (start.any_opening(), start.beats.gap());
        let falling =
            Falling::new(rules, start.origin, opening.position.level(), &opening.readings);
        let has_soft_drops = has_soft_drops(rules, falling.pull > 0);
        let resets = u64::from(rules.lock_resets());
        let only_resets_count = rules.locking() == Locking::Delay
            && resets > 0
            && falling.restarts()
            && !falling.waits()
            && (gap - 1) * falling.pull >= rules.height() as u64 * falling.per_row
            && gap + 1 < rules.lock_delay().into()
            && opening.readings.stalled + (resets + 3) * (gap + 1) < falling.stall_limit;
        Self {
            field: Field::new(rules, opening.position.board(), opening.piece.piece()),
            beats: start.beats,
            has_soft_drops,
            soft_drop_restarts: has_soft_drops
                && rules.soft_drop() == SoftDrop::Move
                && falling.restarts(),
            only_resets_count,
            falling,
        }
    }

    /// Gives each group that can follow, and the step that leads to it.
    #[inline(always)]
    pub(super) fn follow(&self, group: Group, effort: Effort, mut give: impl FnMut(Group, Step)) {
        let stage = match group.stage {
            Stage::Time => return self.pass_time(group, effort, &mut give),
            Stage::First => Stage::Second,
            Stage::Second => Stage::Time,
        };
        let (field, rules, next) = (&self.field, self.field.rules, Group { stage, ..group });
        give(next, Step::Nothing);
        if (group.stage == Stage::First) == (rules.buttons() == Buttons::Sampled) {
            let shifted = next.with(field.shifted(group.y, group.places));
            return self
                .falling
                .after_move(field, shifted, group.y, |moved| give(moved, Step::Shift));
        }
        for turn in Turn::ALL.into_iter().filter(|&turn| rules.allows_turn(turn)) {
            field.turn(turn, group.y, group.places, |y, places, last_move| {
                let step = Step::Turn(turn, last_move);
                self.falling.after_move(field, next.with(places), y, |moved| give(moved, step));
            });
        }
    }

    #[inline(always)]
    fn pass_time(&self, group: Group, effort: Effort, give: &mut impl FnMut(Group, Step)) {
        let now = self.beats.tick(group.beat);
        let mut run_to = |group: Group, beat: u32| {
            let group = Group { beat, stage: Stage::First, ..group };
            self.falling.run(&self.field, group, now, self.beats.tick(beat), &mut |mut group| {
                if self.only_resets_count {
                    (group.rested, group.stalled) = (0, 0);
                }
                give(group, Step::Nothing);
                if self.has_soft_drops && group.places & self.field.fits(group.y - 1) != 0 {
                    self.lower(group, effort, give);
                }
            });
        };
        run_to(group, group.beat + 1);

        // A search that visits each place once cannot wait there beat by beat, so it waits in one go.
        if effort == Effort::Wide && !self.has_soft_drops {
            let in_air = group.with(group.places & self.field.fits(group.y - 1));
            let beat = self.beats.first_from(self.falling.next_fall(&in_air, now));
            if in_air.places != 0 && beat > group.beat + 1 {
                run_to(in_air, beat);
            }
        }
    }

    #[inline(never)]
    fn lower(&self, from: Group, effort: Effort, give: &mut impl FnMut(Group, Step)) {
        let mut group = from.with(from.places & self.field.fits(from.y - 1));
        if self.soft_drop_restarts {
            group.progress = 0;
        }
        while group.places != 0 {
            let landed = self.falling.descend(&self.field, &mut group);
            let step = Step::Lower((from.y - group.y) as u8);
            if let Some(landed) = landed {
                give(landed, step);
            }
            if effort != Effort::Quick && group.places != 0 {
                give(group, step);
            }
        }
    }
}
