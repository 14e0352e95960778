//! How far a game has come: its score, rows, level and pieces.

use crate::checksum::{Checksum, Tag};
use crate::placement::Tally;
use crate::rules::Rules;

/// Under some rules pieces clear themselves for ever. This keeps `advance(u64::MAX)` finite.
const MAX_IDLE_LOCKS: u16 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Progress {
    /// The part that a search shares.
    pub(crate) tally: Tally,
    pieces: u64,
    /// Locks since the last input.
    idle_locks: u16,
    /// The caller's own reason for ending the game; 0 until then.
    pub(crate) ending: u32,
}

impl Progress {
    #[inline]
    pub(crate) fn new(level: u16) -> Self {
        Self { tally: Tally::new(level), pieces: 0, idle_locks: 0, ending: 0 }
    }

    #[inline]
    pub(crate) fn pieces(&self) -> u64 {
        self.pieces
    }

    #[inline(always)]
    pub(crate) fn note_input(&mut self) {
        self.idle_locks = 0;
    }

    #[inline(always)]
    pub(crate) fn note_lock(&mut self) {
        self.pieces = self.pieces.saturating_add(1);
        self.idle_locks += 1;
    }

    #[inline(always)]
    pub(crate) fn is_unattended(&self) -> bool {
        self.idle_locks >= MAX_IDLE_LOCKS
    }

    pub(crate) fn add_to(&self, rules: &Rules, sum: &mut Checksum) {
        let Self { tally, pieces, idle_locks, ending } = *self;
        sum.add([pieces, idle_locks.into()]);
        tally.add_to(rules, sum);
        sum.add_tagged(Tag::Ending, [ending.into()]);
    }
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::string::String;

    use super::{Progress, Tally};
    use crate::forms::impossible::possible;
    use crate::game::form::GameForm;

    impl Progress {
        pub(crate) fn store(&self, form: &mut GameForm) {
            let Self { tally, pieces, idle_locks, ending } = *self;
            (form.level, form.ending) = (tally.unusual_level(&form.rules), ending);
            let Tally { score, lines, level: _, streak, start_level, difficult } = tally;
            (form.pieces, form.idle_locks) = (pieces, idle_locks);
            (form.score, form.lines, form.start_level) = (score, lines, start_level as u8);
            (form.combo, form.back_to_back) = (streak, difficult);
        }

        pub(crate) fn restore(form: &GameForm) -> Result<Self, String> {
            let usual_level = form.rules.level_for(form.start_level.into(), form.lines);
            let tally = Tally {
                score: form.score,
                lines: form.lines,
                level: form.level.unwrap_or(usual_level),
                streak: form.combo,
                start_level: form.start_level.into(),
                difficult: form.back_to_back,
            };
            possible(form.rules.has_level(tally.level), "level")?;
            let progress = Self {
                tally,
                pieces: form.pieces,
                idle_locks: form.idle_locks,
                ending: form.ending,
            };
            possible(form.is_over() || !progress.is_unattended(), "count of idle locks")
                .map(|()| progress)
        }
    }
}
