//! All that can follow a group at each stage of a beat.

use super::beats::Beats;
use super::field::Field;
use super::group::{Group, Stage};
use super::opening::Start;
use super::passing_time::PassingTime;
use crate::action::Turn;
use crate::game::Timers;
use crate::placement::LastMove;
use crate::rules::{Buttons, GravityTimer, Locking, Rules};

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
    #[inline]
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
    pub(super) time: PassingTime<'a>,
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
        let (time, gravity) = (PassingTime::new(rules, start), opening.gravity);
        let has_soft_drops = has_soft_drops(rules, !gravity.is_off());
        let resets = u64::from(rules.lock_resets());
        let only_resets_count = rules.locking() == Locking::Delay
            && resets > 0
            && rules.gravity_timer() == GravityTimer::Piece
            && time.waits_until == 0
            && (gap - 1) * gravity.pull >= rules.height() as u64 * gravity.speed.per_row
            && gap + 1 < rules.lock_delay().into()
            && opening.timers.stalled + (resets + 3) * (gap + 1) < gravity.stall_limit;
        Self {
            field: Field::new(rules, opening.position.board(), opening.piece.piece()),
            beats: start.beats,
            has_soft_drops,
            soft_drop_restarts: has_soft_drops && Timers::soft_drop_restarts_gravity(rules),
            only_resets_count,
            time,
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
        if group.stage.is_for_shifts(rules) {
            let shifted = next.with(field.shifted(group.y, group.places));
            return self.time.after_move(field, shifted, group.y, |moved| give(moved, Step::Shift));
        }
        for turn in field.turns() {
            field.turn(turn, group.y, group.places, |y, places, last_move| {
                let step = Step::Turn(turn, last_move);
                self.time.after_move(field, next.with(places), y, |moved| give(moved, step));
            });
        }
    }

    #[inline]
    fn pass_time(&self, group: Group, effort: Effort, give: &mut impl FnMut(Group, Step)) {
        let now = self.beats.tick(group.beat);
        let mut run_to = |group: Group, beat: u32| {
            let group = Group { beat, stage: Stage::First, ..group };
            self.time.run(&self.field, group, now, self.beats.tick(beat), &mut |mut group| {
                if self.only_resets_count {
                    (group.timers.rested, group.timers.stalled) = (0, 0);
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
            let beat = self.beats.first_from(self.time.next_fall(&in_air, now));
            if in_air.places != 0 && beat > group.beat + 1 {
                run_to(in_air, beat);
            }
        }
    }

    #[inline(never)]
    fn lower(&self, from: Group, effort: Effort, give: &mut impl FnMut(Group, Step)) {
        let mut group = from.with(from.places & self.field.fits(from.y - 1));
        group.timers.soft_dropped(self.field.rules);
        while group.places != 0 {
            let landed = self.time.descend(&self.field, &mut group);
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
